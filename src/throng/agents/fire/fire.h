#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Fire : Senses {
    enum class Target : Word { nearest, random, area };

    ByMood rate;
    Word target = 0;
    float longest_shot = 0;      ///< the range, or the world's diagonal if that is less
    const float* hit = nullptr;  ///< the chance in each of its `stretches`
    Ref<StateVariable> ammunition;
    Ref<Total> shots;
    Ref<Total> hits;
    Ref<Accumulator> shot_at;
    Ref<Accumulator> struck;
};

/// What fire does to a species. It has none of this unless it can be shot.
struct Wounds {
    static Accumulator shot_at() { return {"shot_at"}; }
    static Accumulator struck() { return {"struck"}; }

    Ref<StateVariable> count;
    Ref<StateVariable> suppression;
    float to_kill = 1;
    float fade = 1;  ///< what a step leaves of suppression, and of losses
};

void shoot(Device& device, const RuleJob<Fire>& job);

RuleType fire_rule();

}  // namespace throng
