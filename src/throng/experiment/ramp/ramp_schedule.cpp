#include "throng/experiment/ramp/ramp_schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/experiment/axis.h"

namespace throng {
namespace {

const Axis& checked_axis(const Experiment& experiment) {
    if (experiment.axes.size() != 1) {
        throw InputError(fmt::format(
            "--vary: a ramp moves one parameter, not {}; give --vary PATH=LOW:HIGH:COUNT{}",
            experiment.axes.size(),
            experiment.axes.empty() ? "" : ", and tie others to it by a formula"));
    }
    const Axis& axis = experiment.axes.front();
    const auto refuse = [&](std::string_view problem) {
        throw InputError(fmt::format("--vary: {}: {}", axis.name, problem));
    };
    if (experiment.design != Design::grid) refuse("a ramp has no design; use `throng sweep`");
    if (!axis.cases.empty() || !axis.is_numeric())
        refuse("a ramp moves along numbers; `throng sweep` compares other values");
    if (axis.values.size() < 2) refuse("a ramp needs at least two values");
    for (const std::string& path : axis.paths) {
        if (parent_path(path).empty() || !experiment.settings.find(path)->live)
            refuse("this cannot move during a run; `throng sweep` starts a run for each value");
    }

    const bool rises = axis.values[0].number() < axis.values[1].number();
    for (std::size_t i = 1; i < axis.values.size(); ++i) {
        const double before = axis.values[i - 1].number();
        const double value = axis.values[i].number();
        if (rises ? before < value : before > value) continue;
        refuse(fmt::format("{} follows {}; list only the way out, since the ramp comes back itself",
                           value, before));
    }
    return axis;
}

/// Samples are counted back from a hold's end, so every hold has the same ones, and at least one.
bool is_sampled(std::int64_t steps_left, std::int64_t hold, std::int64_t every) {
    return steps_left < hold - hold / 2 && is_due(steps_left, every);
}

}  // namespace

RampSchedule::RampSchedule(Experiment experiment, std::vector<std::string>& notes)
    : experiment_(std::move(experiment)),
      values_(checked_axis(experiment_).values),
      starts_low_(values_[0].number() < values_[1].number()) {
    if (!starts_low_) std::reverse(values_.begin(), values_.end());
    if (experiment_.hold < 1)
        throw InputError("ramp: give the steps at each value, as in --hold 1000");

    Settings& settings = experiment_.settings;
    const auto sets_steps = [](const std::string& set) { return set.starts_with("steps="); };
    if (std::erase_if(experiment_.sets, sets_steps) > 0 &&
        settings.get("steps").whole() != steps()) {
        notes.push_back(fmt::format("setting steps has no effect: {} holds of {} steps make {}",
                                    holds(), experiment_.hold, steps()));
    }
    settings.set("steps", steps(), fmt::format("--hold, {} times", holds()));
    for (const SetParameter& one : change_to(hold_at(0).level).values)
        settings.set(one.path, one.value, "--vary");
}

std::int64_t RampSchedule::steps() const {
    return experiment_.hold * static_cast<std::int64_t>(holds());
}

RampSchedule::Hold RampSchedule::hold_at(std::size_t index) const {
    const std::size_t place = index % values_.size();
    if ((index < values_.size()) == starts_low_) return {RampDirection::up, place};
    return {RampDirection::down, values_.size() - 1 - place};
}

SetParameters RampSchedule::change_to(std::size_t level) const {
    SetParameters change;
    for (const std::string& path : axis().paths) change.values.push_back({path, values_[level]});
    return change;
}

std::optional<Edit> RampSchedule::edit_after(std::size_t index) const {
    const std::size_t next = index + 1;
    if (next % values_.size() == 0) return std::nullopt;
    return Edit{experiment_.hold * static_cast<std::int64_t>(next), change_to(hold_at(next).level)};
}

EditLog RampSchedule::edits() const {
    EditLog log;
    for (std::size_t index = 0; index < holds(); ++index)
        if (std::optional<Edit> edit = edit_after(index)) log.push_back({std::move(*edit)});
    return log;
}

void RampSchedule::check(const ScenarioRun& started) const {
    const auto refuse = [&](std::string_view problem) {
        throw InputError(fmt::format("--vary: {}: {}", axis().name, problem));
    };
    for (const std::string& path : axis().paths) {
        if (const Value& used = started.start_settings().get(path);
            used != experiment_.settings.get(path))
            refuse(fmt::format("an input file makes this {} at the start", to_toml(used)));
    }
    for (std::size_t level = 0; level < values_.size(); ++level) {
        try {
            started.check(change_to(level));
        } catch (const InputError& error) {
            refuse(fmt::format("the ramp cannot move to {}: {}", plain_text(values_[level]),
                               reason_of(error)));
        }
    }
    check_events_keep_off(started);
}

void RampSchedule::check_events_keep_off(const ScenarioRun& started) const {
    for (const Event& event : read_events(experiment_.settings, started.metric_names())) {
        if (!event.when && event.at > steps()) continue;
        for (const SetParameter& one :
             values_set(experiment_.settings, event).value_or(SetParameters{}).values) {
            for (const std::string& path : axis().paths) {
                if (!paths_overlap(one.path, path) && one.path != "steps") continue;
                experiment_.settings.refuse(
                    event.table(),
                    fmt::format("this event sets {}, which is the ramp's to set; take it "
                                "out of a copy of the scenario",
                                one.path));
            }
        }
    }
}

std::optional<RampRun> RampSchedule::perform(std::unique_ptr<ScenarioRun> started,
                                             const RampWatcher& watcher) const {
    Run stepped{std::move(started)};
    ScenarioRun& played = *stepped.simulation;
    const std::int64_t every = experiment_.settings.get("measure_every").whole();
    RampRun run{.seed = played.settings().get("seed").whole()};
    try {
        for (std::size_t index = 0; index < holds(); ++index) {
            const std::int64_t end = experiment_.hold * static_cast<std::int64_t>(index + 1);
            bool is_wanted = true;
            stepped.metrics = {};
            advance_or_throw(stepped, {.go_on =
                                           [&](std::int64_t step) {
                                               if (step < end && watcher.go_on)
                                                   is_wanted = watcher.go_on();
                                               return step < end && is_wanted;
                                           },
                                       .measures =
                                           [&](std::int64_t step) {
                                               return is_sampled(end - step, experiment_.hold,
                                                                 every);
                                           }});
            if (!is_wanted) return std::nullopt;
            if (played.steps_taken() < end) {
                run.stopped_by = played.stopped_by().value_or("");
                break;
            }

            const Hold hold = hold_at(index);
            RampRow row{run.seed, hold.direction, hold.level, end};
            for (const Metric& mean : stepped.metrics.mean_after(-1))
                row.means.push_back(mean.value);
            if (watcher.hold_ends) watcher.hold_ends(row, played);
            if (const std::optional<Edit> edit = edit_after(index)) played.apply(*edit);
            row.hash = played.hash_text();
            run.rows.push_back(std::move(row));
        }
    } catch (const InputError& error) {
        run.error = error.what();
    }
    run.steps = played.steps_taken();
    return run;
}

}  // namespace throng
