#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/experiment/plan.h"
#include "throng/experiment/ramp/ramp.h"
#include "throng/scenario/advance.h"

namespace throng {

/// What one seed gave.
struct RampRun {
    std::int64_t seed = 0;
    std::vector<RampRow> rows;  ///< of the holds that it completed
    std::int64_t steps = 0;     ///< the step reached
    std::string stopped_by;     ///< the event that ended it early, if one did
    std::string error;          ///< why it failed, if it did
};

/// How a front end follows one seed. Each may be left empty.
struct RampWatcher {
    /// Asked before every step. False abandons the seed.
    std::function<bool()> go_on;
    /// Sees the simulation as a hold ends, before the parameter moves on.
    std::function<void(const RampRow&, const Simulation&)> hold_ends;
};

/// The way of a ramp's parameter: out through its values and back, each held for the same number of
/// steps. The last value is thus held twice. Any number of threads may use it at once.
class RampSchedule {
public:
    /// Throws InputError unless the experiment varies one number, in one direction, with a hold.
    /// Warnings for the user are added to `notes`.
    RampSchedule(Experiment experiment, std::vector<std::string>& notes);

    /// Its settings have the first value, and the steps of the whole ramp.
    const Experiment& experiment() const { return experiment_; }
    const Axis& axis() const { return experiment_.axes.front(); }

    /// Rising, even if the ramp starts at the top.
    const Value::List& values() const { return values_; }
    std::int64_t steps() const;

    /// Whose run i, for i below the count of seeds, is the start of that replicate.
    Plan plan() const { return Plan(experiment_); }

    /// With which a replay takes the experiment's settings along the same way.
    EditLog edits() const;

    /// Throws InputError unless this simulation, at step 0, would follow every edit.
    void check(const ScenarioRun& started) const;

    /// Takes a simulation at step 0 through the ramp. Nothing if the watcher abandons it.
    std::optional<RampRun> perform(std::unique_ptr<ScenarioRun> started,
                                   const RampWatcher& watcher = {}) const;

private:
    struct Hold {
        RampDirection direction;
        std::size_t level;
    };

    std::size_t holds() const { return 2 * values_.size(); }
    Hold hold_at(std::size_t index) const;
    SetParameters change_to(std::size_t level) const;
    /// The edit at the end of a hold; nothing at the turn and at the end.
    std::optional<Edit> edit_after(std::size_t index) const;
    void check_events_keep_off(const ScenarioRun& started) const;

    Experiment experiment_;
    Value::List values_;
    bool starts_low_ = true;
};

}  // namespace throng
