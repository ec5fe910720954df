#pragma once

#include "throng/agents/morale/catastrophe.h"
#include "throng/agents/rules/rule.h"

namespace throng {

/// One control of a catastrophe, as a mix of the two sums.
struct CatastropheControl {
    double per_friend = 0;
    double per_enemy = 0;
    double constant = 0;  ///< the median, if it differs by agent
    Word constant_column = ByAgent::shared;
};

/// How a species' boldness follows from the friends and enemies around each agent.
struct Morale {
    static constexpr double usual_memory = 50;  ///< steps

    Word surface_index = 0;
    float width = 0;
    ByAgent switch_ratio;
    ByAgent kill_ratio;  ///< 0 for no deaths
    float limit = 0;
    Word starts_bold = 0;
    std::array<CatastropheControl, 4> controls{};
    ByAgent per_loss;
    ByAgent per_suppression;
    ByAgent rally;  ///< steps

    Ref<StateVariable> boldness;
    Ref<StateVariable> nerve_x;  ///< the state of a catastrophe
    Ref<StateVariable> nerve_y;
    Ref<StateVariable> rally_wait;  ///< the steps for which a timid agent must stay so
    Ref<StateVariable> losses;      ///< see declare_casualties() for these two
    Ref<StateVariable> suppression;
    // The sums of the other friends and of the enemies. They are zero between steps.
    Ref<ScratchWord> friend_sum;
    Ref<ScratchWord> enemy_sum;
    Ref<Total> breaks;  ///< the changes from bold to timid
    Ref<Accumulator> die;

    THRONG_ANYWHERE MoraleSurface surface() const {
        return static_cast<MoraleSurface>(surface_index);
    }

    THRONG_ANYWHERE bool kills() const { return kill_ratio.largest > 0; }

    bool is_stressed() const { return per_loss.largest > 0 || per_suppression.largest > 0; }
    /// The coming steps in which the agent in a slot may not rally.
    float steps_to_rally(const StateColumns& state, Word slot) const;
    /// What losses and suppression add to the enemies that the agent in a slot feels.
    std::array<float, 2> stress(const StateColumns& state, Word slot) const;

    /// Only for a catastrophe: of the agent in a slot, or without `state`, of a typical one.
    THRONG_ANYWHERE Nerve nerve_after(double friends, double enemies, Nerve before,
                                      const StateColumns* state = nullptr, Word slot = 0) const {
        std::array<double, 4> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const CatastropheControl& control = controls[i];
            const double constant = state && control.constant_column != ByAgent::shared
                                        ? float_of(state->own[control.constant_column][slot])
                                        : control.constant;
            values[i] = control.per_friend * friends + control.per_enemy * enemies + constant;
        }
        return come_to_rest(surface(), values, before, limit);
    }

    /// Of an agent that starts out, or takes up a catastrophe, in that mood.
    static Nerve first_nerve(bool bold) { return {bold ? 1.0 : -1.0, 0}; }
};

THRONG_ANYWHERE inline float boldness_of(const Nerve& nerve) {
    return static_cast<float>(std::clamp(nerve.x + 0.5, 0.0, 1.0));
}

Section morale_section();

/// Throws InputError.
Morale read_morale(const RuleSource& source);

/// Adds a plain Gaussian of each agent of some species, the agent itself left out, to a scratch
/// column.
struct Headcount {
    float width;
    float reach;
    float pull_reach;
    float presence;
    Ref<ScratchWord> sum;
};

void count_heads(Device& device, const RuleJob<Headcount>& job);

BoundRule headcount_rule(const Morale& morale, Ref<ScratchWord> sum, float presence);

/// Kills, or updates boldness, by the two headcounts, which it clears.
struct FeelJob {
    Morale morale;
    Word agent_count;
    StateColumns state;

    THRONG_ANYWHERE Word count() const { return agent_count; }
    static int dimensions() { return 2; }
};

void feel_on_planes(Device& device, const FeelJob& job);
void feel_on_catastrophe(Device& device, const FeelJob& job);

}  // namespace throng
