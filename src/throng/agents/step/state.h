#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "throng/agents/fire/shot_log.h"
#include "throng/agents/scripts/machine.h"
#include "throng/agents/step/grid_fields.h"
#include "throng/space/sorter.h"

namespace throng {

/// The living agents of a species, in the columns of AgentColumns, and sorted between steps
/// unless the species is loosely sorted.
struct Population {
    /// At so many, the earlier half of the fallen is forgotten.
    static constexpr std::size_t max_fallen = 1U << 20U;

    Population(Device& device, int dimensions);

    SortedPoints agents;
    double row_height = 0;  ///< as fitted; 0 for that of the Species
    Word next_id = 0;
    std::uint64_t dead = 0;
    std::vector<Place> fallen;     ///< see SpeciesFrame
    Buffer<std::uint64_t> totals;  ///< for those of DeclaredState

    Sorter sorter;
    Column records;  ///< see NeighborView; empty if they would not pay
    // By axis, and all zero between steps, so that they need no sorting.
    std::vector<Column> wish;
    std::vector<Column> drift;  ///< empty unless the species is carried
    std::vector<Column> scratch;

    std::vector<Word> children;  ///< of this step, each a row of own columns with its parent's id
    std::map<std::string, Column> script_columns;  ///< those that last a step: see script/compile.h
    std::vector<ScriptJob> script_jobs;
};

struct Death {
    std::size_t species;
    Word id;
    Place place;
};

struct PatchState {
    Column values;  ///< floats
    Column next;
    mutable std::optional<double> sum;  ///< of the values; whoever changes them drops it
    std::vector<double> amounts;        ///< that agents take or add; zero between steps
    std::map<std::string, Column> script_columns;
    ScriptJob job;
};

/// The data of each column, and null for a missing axis.
std::array<Word*, 3> axes_of(std::vector<Column>& columns);

/// See SnapshotPlan.
struct NeighborSnapshot {
    NeighborSnapshot(Device& device, int dimensions);

    // The columns of `noted` that follow the places.
    std::size_t id_column() const { return noted.dimensions; }
    std::size_t species_column() const { return id_column() + 1; }
    std::size_t global_index_column() const { return id_column() + 2; }

    // That of `now` that follows the places and the headings.
    std::size_t slot_column() const { return 2 * id_column(); }  ///< NeighborView::slot_now

    SortedPoints noted;
    double row_height = 0;  ///< as fitted; 0 for that of the plan
    bool is_taken = false;

    Sorter sorter;
    /// By slot of `noted`, and renewed each step.
    SortedPoints now;
    Column records;
};

/// All that a step changes.
struct State {
    State(Device& on, const Model& model);

    /// An agent's *global index* is its index among the agents of all species: this, plus its slot.
    Word first_global_index(std::size_t species) const;
    Word agent_count() const { return first_global_index(populations.size()); }

    /// Makes `agents`, which lie on the host in any order, those of a species.
    void replace_agents(const Model& model, std::size_t species, SortedPoints agents);

    /// By cell. `dropped` is as for Sorter::sort.
    void sort(const Model& model, std::size_t species, const Word* dropped = nullptr);

    /// Drops the snapshots and fields that a changed model cannot use, for the next step to make
    /// anew.
    void adopt(const Model& before, const Model& model);

    /// All zero. The room for them must have been checked.
    void make_patches(const Model& model);

    /// Gives every agent's accumulators the values with which a step starts.
    void reset_accumulators(const Model& model);

    /// With the own values of its morale, if it has one.
    StateColumns columns(const Model& model, std::size_t species);
    /// Points `columns` at the values of the table whose variations start at `first`.
    void select_own(const Model& model, std::size_t species, std::size_t first,
                    StateColumns& columns) const;
    std::array<std::uint64_t, StateColumns::max_totals> totals(std::size_t species) const;

    Device* device;
    std::int64_t step = 0;
    std::vector<Population> populations;
    std::vector<NeighborSnapshot> snapshots;
    GridState grid;
    std::vector<Column> accumulators;  ///< each by global index
    std::vector<Column> sensed;        ///< likewise, for Model::sensed
    std::vector<PatchState> patches;
    std::unique_ptr<Effects> effects = std::make_unique<Effects>();
    std::unique_ptr<ShotLog> shots = std::make_unique<ShotLog>();  ///< of the last step
    std::vector<Death> deaths;                                     ///< that are yet to be mourned
    std::vector<Column> strides;       ///< by axis and global index, while bodies move
    const Word* real_slots = nullptr;  ///< in a dry run, those that its agents have in the run
    Column by_global_index;            ///< scratch
    bool is_previewed = false;         ///< a SensePreview has done some of the next step's sensing
};

/// Points as the host can read them: the points themselves, or a copy from a GPU.
class OnHost {
public:
    OnHost(Device& host, const Device& device, const SortedPoints& points) : points_(&points) {
        if (!device.is_host()) points_ = &copy_.emplace(host, points);
    }
    explicit OnHost(SortedPoints copy) : copy_(std::move(copy)), points_(&*copy_) {}
    OnHost(const OnHost&) = delete;
    OnHost& operator=(const OnHost&) = delete;
    ~OnHost() = default;

    const SortedPoints& operator*() const { return *points_; }
    const SortedPoints* operator->() const { return points_; }

private:
    std::optional<SortedPoints> copy_;
    const SortedPoints* points_;
};

}  // namespace throng
