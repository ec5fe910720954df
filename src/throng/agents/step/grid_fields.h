#pragma once

#include <future>
#include <memory>

#include "throng/agents/setup/model.h"
#include "throng/space/sorted_points.h"

namespace throng {

/// Agents of a 2-D world, each adding that part of its heading, or else 1.
Deposit deposit_of(const SortedPoints& agents, std::optional<int> heading_axis);

/// A model's fields at one moment.
class FieldShot {
public:
    /// The columns of an agent that go into fields: its place and its heading.
    static constexpr std::size_t columns = 4;

    FieldShot(Device& device, const Model& model, const FieldGrid& grid);

    /// `agents_of(species)` gives SortedPoints on the device.
    template <class AgentsOf>
    void compute(const AgentsOf& agents_of) {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            const auto& [members, axis] = sources_[index];
            std::array<Deposit, Model::max_species> deposits;
            for (std::size_t i = 0; i < members.size(); ++i)
                deposits[i] = deposit_of(agents_of(members[i]), axis);
            fields.spread(index, {deposits.data(), members.size()});
        }
        fields.convolve();
    }
    void compute_from_kept();

    FieldSet fields;
    /// By species, for stale fields: the agents as they were spread, those dead since included.
    std::vector<SortedPoints> kept;

private:
    std::vector<FieldGrid::Source> sources_;
};

struct State;

/// The fields that agents read, and those being computed meanwhile. Empty until the first step.
struct GridState {
    /// Starts on `next`, on a thread of its own if the device has more than one.
    void compute_next(const Device& device);

    std::unique_ptr<FieldShot> in_use;
    std::unique_ptr<FieldShot> next;
    std::future<void> computing;  ///< last, so that it has ended before `next` goes
};

/// Whether refresh_fields() replaces stale fields, which are part of what a checkpoint holds.
bool stale_fields_are_due(const Model& model, const State& state);

/// Computes, or swaps in, the fields that are due at the state's step.
void refresh_fields(const Model& model, State& state);

/// What one rule reads for `own`, agents of that species. Valid until the next refresh.
GridFields fields_for(const Model& model, const State& state, std::size_t species,
                      const SortedPoints& own, const Rule& rule);

}  // namespace throng
