#include "throng/agents/step/outside.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "throng/agents/neighbors/one_by_one.h"
#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

constexpr std::size_t views_a_task = 256;

struct Listed {
    AgentArrays arrays;
    std::vector<Place> places;
};

Listed list_agents(const Engine& engine, const std::vector<std::string>& names) {
    const Model& model = engine.model;
    Listed listed{{.species_names = names}};
    AgentArrays& arrays = listed.arrays;
    for (Word member = 0; member < names.size(); ++member) {
        const std::size_t species = model.index_of(names[member]);
        const OnHost agents = engine.agents(species);
        for (const Word slot : slots_by_id(*agents, engine.state.populations[species].next_id)) {
            arrays.ids.push_back(agents->columns[model.columns.id][slot]);
            arrays.species.push_back(member);
            const Point point = model.world.point(listed.places.emplace_back(agents->place(slot)));
            for (int axis = 0; axis < model.world.dimensions; ++axis) {
                arrays.positions.push_back(point[axis]);
                arrays.headings.push_back(
                    float_of(agents->columns[model.columns.heading + axis][slot]));
            }
        }
    }
    return listed;
}

class PairFinder {
public:
    PairFinder(const Engine& engine, const OutsideRule& rule, const Listed& own,
               const Listed& others)
        : engine_(engine),
          world_(engine.model.world),
          rule_(rule),
          own_(own.places),
          others_(others.places),
          sorted_(*engine.host, world_.dimensions, world_.dimensions + 1) {
        sorted_.resize(others_.size());
        for (Word row = 0; row < others_.size(); ++row) {
            sorted_.set_place(row, others_[row]);
            sorted_.columns.back()[row] = row;
        }
        Sorter(*engine.host).sort(world_, rule.range, sorted_);
        reach_ = Reach::of(world_, sorted_.layout, rule.range);

        const auto is_own = [&](Word member) {
            return others.arrays.species_names[member] == rule.species;
        };
        const std::vector<Word>& species = others.arrays.species;
        first_own_ = std::find_if(species.begin(), species.end(), is_own) - species.begin();
    }

    NeighborPairs find() const {
        const std::vector<std::size_t> starts = first_pairs();
        const std::size_t axes = world_.dimensions;
        NeighborPairs pairs;
        pairs.agent.resize(starts.back());
        pairs.neighbor.resize(starts.back());
        pairs.offsets.resize(starts.back() * axes);
        pairs.distances.resize(starts.back());
        for_each_agent([&](std::size_t agent) {
            Word* const first = pairs.neighbor.data() + starts[agent];
            Word* last = first;
            for_each_neighbor(agent, [&](Word row) { *last++ = row; });
            std::sort(first, last);
            for (std::size_t pair = starts[agent]; pair < starts[agent + 1]; ++pair) {
                const Point offset = world_.offset(own_[agent], others_[pairs.neighbor[pair]]);
                pairs.agent[pair] = static_cast<Word>(agent);
                std::copy_n(offset.begin(), axes, &pairs.offsets[pair * axes]);
                pairs.distances[pair] = length(offset);
            }
        });
        return pairs;
    }

private:
    template <class Work>
    void for_each_agent(const Work& work) const {
        engine_.host->workers().for_ranges(own_.size(), views_a_task,
                                           [&](std::size_t begin, std::size_t end) {
                                               for (std::size_t i = begin; i < end; ++i) work(i);
                                           });
    }

    template <class Visit>
    void for_each_neighbor(std::size_t agent, const Visit& visit) const {
        const Place& place = own_[agent];
        const Surfaces& surfaces = engine_.environment.surfaces_on(*engine_.host);
        const auto test = [&](Word slot) {
            const Place there = sorted_.place(slot);
            const Point offset = world_.offset(place, there);
            if (dot(offset, offset) >= rule_.range * rule_.range) return;
            const Word row = sorted_.columns.back()[slot];
            if (row != first_own_ + agent &&
                is_in_sight(surfaces, engine_.model.obstacles_hide, place, there))
                visit(row);
        };
        for_each_candidate(world_, sorted_.grid(), reach_, place, test);
    }

    /// Of each agent, and then the count of all.
    std::vector<std::size_t> first_pairs() const {
        const std::uint64_t bytes_a_pair =
            2 * sizeof(Word) + (world_.dimensions + 1) * sizeof(double);
        const std::uint64_t most = engine_.execution.memory_bytes / bytes_a_pair;
        std::vector<std::size_t> starts(own_.size() + 1);
        std::atomic<std::uint64_t> total = 0;
        for_each_agent([&](std::size_t agent) {
            if (total > most) return;
            for_each_neighbor(agent, [&](Word) { ++starts[agent + 1]; });
            total += starts[agent + 1];
        });
        if (total > most) {
            throw InputError(fmt::format(
                "the rule for {}: a range of {} gives more than {} pairs, which fill the {} of "
                "memory that this process may use; give a smaller range",
                rule_.species, rule_.range, most,
                format_bytes(static_cast<double>(engine_.execution.memory_bytes))));
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        return starts;
    }

    const Engine& engine_;
    const World& world_;
    const OutsideRule& rule_;
    const std::vector<Place>& own_;
    const std::vector<Place>& others_;
    SortedPoints sorted_;  // the others' places, and their rows
    Reach reach_;
    std::size_t first_own_ = 0;  // the row of the first agent among the others; past them if none
};

}  // namespace

OutsideView outside_view(const Engine& engine, const OutsideRule& rule) {
    Listed own = list_agents(engine, {rule.species});
    Listed others = rule.with.empty() ? own : list_agents(engine, rule.with);
    NeighborPairs pairs;
    if (rule.range > 0) pairs = PairFinder(engine, rule, own, others).find();
    return {engine.state.step, engine.model.world.dimensions, std::move(own.arrays),
            std::move(others.arrays), std::move(pairs)};
}

}  // namespace throng
