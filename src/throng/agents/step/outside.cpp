#include "throng/agents/step/outside.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/setup/setup.h"
#include "throng/core/error.h"

namespace throng {
namespace {

constexpr double largest_wish = 1e12;  // along an axis; sums of them can be squared as floats

[[noreturn]] void refuse(const std::string& species, std::string_view problem) {
    throw InputError(fmt::format("the rule for {}: {}", species, problem));
}

/// One species' side of the exchange: its slots by id, and the sum of the functions' answers.
class Asked {
public:
    Asked(const Engine& engine, std::size_t species)
        : engine_(engine),
          species_(engine.model.species[species]),
          axes_(engine.model.world.dimensions),
          agents_(engine.agents(species)),
          slots_(slots_by_id(*agents_, engine.state.populations[species].next_id)),
          sum_(slots_.size()) {}

    void add(const std::vector<double>& answer) {
        if (answer.size() != slots_.size() * axes_) {
            refuse_now(
                fmt::format("expected {} wishes of {} numbers each, one for every agent, "
                            "not {} numbers in all",
                            slots_.size(), axes_, answer.size()));
        }
        for (std::size_t i = 0; i < answer.size(); ++i) {
            if (!(std::abs(answer[i]) <= largest_wish)) {
                refuse_now(fmt::format("{} holds {}; expected finite numbers of at most 10^12",
                                       name_wish(i / axes_),
                                       std::isnan(answer[i]) ? NAN : answer[i]));
            }
            sum_[i / axes_][i % axes_] += answer[i];
        }
    }

    std::vector<Column> by_slot() const {
        const double room = room_in_wish(engine_.settings, engine_.model.world, species_);
        std::vector<Column> columns;
        columns.reserve(axes_);
        for (std::size_t axis = 0; axis < axes_; ++axis)
            columns.emplace_back(*engine_.host, slots_.size());
        for (std::size_t row = 0; row < slots_.size(); ++row) {
            if (length(sum_[row]) >= room) {
                refuse_now(
                    fmt::format("{} is {:.6g} long, and must be shorter than {:.6g}, or a "
                                "free move could cross half the world",
                                name_wish(row), length(sum_[row]), room));
            }
            for (std::size_t axis = 0; axis < axes_; ++axis)
                columns[axis][slots_[row]] = bits_of(static_cast<float>(sum_[row][axis]));
        }
        return columns;
    }

private:
    std::string name_wish(std::size_t row) const {
        return fmt::format("the wish in row {} (id {})", row,
                           agents_->columns[engine_.model.columns.id][slots_[row]]);
    }
    [[noreturn]] void refuse_now(std::string_view problem) const {
        refuse(species_.name, fmt::format("at step {}: {}", engine_.state.step, problem));
    }

    const Engine& engine_;
    const Species& species_;
    std::size_t axes_;
    OnHost agents_;
    std::vector<Word> slots_;
    std::vector<Point> sum_;
};

}  // namespace

void check_outside_rule(const Engine& engine, const OutsideRule& rule) {
    engine.model.index_of(rule.species);
    for (const std::string& name : rule.with) {
        engine.model.index_of(name);
        if (std::count(rule.with.begin(), rule.with.end(), name) > 1)
            refuse(rule.species, fmt::format("{} is named twice as a neighbor", to_toml(name)));
    }
    const double least = engine.model.world.longest_side() / 1e7;
    if (rule.range != 0 && !(rule.range >= least && rule.range <= any_distance.high)) {
        refuse(rule.species,
               fmt::format("expected a range from {} (a 10^7th of the world) to 10^10, or 0 for no "
                           "pairs, not {}",
                           least, rule.range));
    }
}

OutsideWishes ask_outside_rules(const Engine& engine, const std::vector<OutsideRule>& rules) {
    for (const OutsideRule& rule : rules) check_outside_rule(engine, rule);
    OutsideWishes wishes(engine.model.species.size());
    for (std::size_t species = 0; species < wishes.size(); ++species) {
        if (engine.state.populations[species].agents.count() == 0) continue;
        std::optional<Asked> asked;
        for (const OutsideRule& rule : rules) {
            if (rule.species != engine.model.species[species].name) continue;
            if (!asked) asked.emplace(engine, species);
            asked->add(rule.wishes(outside_view(engine, rule)));
        }
        if (asked) wishes[species] = asked->by_slot();
    }
    return wishes;
}

void add_outside_wishes(Engine& engine, const OutsideWishes& wishes) {
    for (std::size_t species = 0; species < wishes.size(); ++species) {
        for (std::size_t axis = 0; axis < wishes[species].size(); ++axis) {
            const Column& added = wishes[species][axis];
            Column& wish = engine.state.populations[species].wish[axis];
            Column sum(*engine.host, wish);
            for (std::size_t slot = 0; slot < added.size(); ++slot)
                sum[slot] = bits_of(float_of(sum[slot]) + float_of(added[slot]));
            engine.device().copy(wish.data(), sum.data(), added.size() * sizeof(Word));
        }
    }
}

}  // namespace throng
