#include "throng/scenario/events/events.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "throng/simulation/edit_checks.h"

namespace throng {
namespace {

/// Both in turn, as one edit.
SetParameters followed_by(SetParameters first, const SetParameters& second) {
    for (const SetParameter& later : second.values) {
        std::erase_if(first.values,
                      [&](const SetParameter& one) { return one.path == later.path; });
        first.values.push_back(later);
    }
    return first;
}

class EventDryRun {
public:
    /// `settings` are the simulation's own after `pending`.
    EventDryRun(const Simulation& simulation, const Settings& settings, SetParameters pending)
        : simulation_(simulation),
          settings_(settings),
          pending_(std::move(pending)),
          metrics_(simulation.metric_names()),
          events_(read_events(settings, metrics_)) {
        // The timed ones in the order in which they first fire, and then the others.
        std::stable_sort(events_.begin(), events_.end(), [](const Event& a, const Event& b) {
            return std::pair(a.when.has_value(), a.at) < std::pair(b.when.has_value(), b.at);
        });
    }

    void check(const std::function<bool(const Event&)>& is_wanted) {
        if (std::none_of(events_.begin(), events_.end(), is_wanted)) return;
        for (const Event& event : events_) values_.push_back(values_set(settings_, event));
        for (std::size_t index = 0; index < events_.size(); ++index) {
            const Event& event = events_[index];
            if (!is_wanted(event)) continue;
            check_values(index);
            check_agents(event.table() + ".remove");
            check_agents(event.table() + ".add");
            if (const auto added = agents_added(settings_, event))
                blame(event.table() + ".add", [&] { simulation_.check(*added); });
        }
    }

private:
    void blame(const std::string& path, const std::function<void()>& check) const {
        try {
            check();
        } catch (const InputError& error) {
            settings_.refuse(path, reason_of(error));
        }
    }

    /// The species and the region of an event's `add` or `remove`.
    void check_agents(const std::string& table) {
        if (!settings_.has_table(table)) return;
        const std::string species = table + ".species";
        blame(species, [&] { simulation_.check(RemoveAgents{settings_.get(species).text()}); });
        const std::optional<Region> region = region_in(settings_, table);
        if (!region) return;
        const Scenery& world = scenery_ ? *scenery_ : scenery_.emplace(simulation_.frame().scenery);
        blame(table + ".region", [&] {
            for (const Value& corner : settings_.get(table + ".region").list()) {
                if (std::ssize(corner.list()) == world.dimensions) continue;
                throw InputError(fmt::format("expected corners of {} numbers in this world, not {}",
                                             world.dimensions, to_toml(corner)));
            }
            check_region(*region, world.size, world.dimensions);
        });
    }

    /// Why event `index` would be refused after the others that `came_before`; empty if it would
    /// not.
    std::string objection(std::size_t index, const std::function<bool(std::size_t)>& came_before) {
        SetParameters all = pending_;
        const auto add = [&](const std::optional<SetParameters>& values) {
            if (values) all = followed_by(std::move(all), *values);
        };
        for (std::size_t other = 0; other < events_.size(); ++other)
            if (other != index && came_before(other)) add(values_[other]);
        add(values_[index]);
        try {
            simulation_.check(all);
            std::vector<Event> events = events_;
            reread_events(edited(simulation_.settings(), all, simulation_.steps_taken()).settings,
                          all, metrics_, events);
        } catch (const InputError& error) {
            return std::string(reason_of(error));
        }
        return "";
    }

    /// A value may be valid only with those of earlier events. Whether a `when` comes earlier is
    /// not known, so either order will do.
    void check_values(std::size_t index) {
        if (!values_[index]) return;
        const Event& event = events_[index];
        const auto surely = [&](std::size_t other) {
            return !event.when && other < index && events_[other].at > ended_;
        };
        const std::string problem = objection(index, surely);
        if (problem.empty()) return;
        const auto maybe = [&](std::size_t other) {
            return event.when || events_[other].when || surely(other);
        };
        if (objection(index, maybe).empty()) return;

        const std::string table = event.table() + ".set";
        const std::vector<std::string> keys = settings_.names(table);
        const auto named = std::find_if(keys.begin(), keys.end(), [&](const std::string& key) {
            return problem.find(key + ":") != std::string::npos;
        });
        settings_.refuse(join_path(table, named == keys.end() ? keys.front() : *named),
                         "this would be refused when it fires: " + problem);
    }

    const Simulation& simulation_;
    const Settings& settings_;
    SetParameters pending_;
    /// The last step whose events have fired already.
    std::int64_t ended_ = pending_.values.empty() ? -1 : simulation_.steps_taken();
    std::vector<std::string> metrics_;
    std::vector<Event> events_;
    std::vector<std::optional<SetParameters>> values_;  // by event
    std::optional<Scenery> scenery_;
};

/// Plays the timed events on the settings alone, since a ramp that leaves a parameter's range would
/// end the run and lose it. Where a condition may step in, nothing can be foreseen.
void check_ramps(const Simulation& simulation) {
    constexpr int max_firings = 1000;  // each costs about as much as loading the scenario
    Settings settings = simulation.settings();
    const std::vector<std::string> metrics = simulation.metric_names();
    std::vector<Event> events = read_events(settings, metrics);
    std::erase_if(events, [&](const Event& event) {
        return !event.stops && !settings.has_table(event.table() + ".set");
    });
    const auto any = [&](const auto& is_so) {
        return std::any_of(events.begin(), events.end(), is_so);
    };
    if (any([](const Event& event) { return event.when.has_value(); }) ||
        !any([](const Event& event) { return event.every > 0; }))
        return;

    // By step and then by name, as they fire.
    std::set<std::pair<std::int64_t, std::size_t>> due;
    for (std::size_t index = 0; index < events.size(); ++index)
        due.emplace(events[index].at, index);
    std::int64_t last = settings.get("steps").whole();
    for (int firings = 0; firings < max_firings && !due.empty(); ++firings) {
        const auto [step, index] = due.extract(due.begin()).value();
        if (step > last) return;
        const Event& event = events[index];
        if (event.stops) last = step;
        if (event.every > 0) due.emplace(step + event.every, index);
        try {
            const std::optional<SetParameters> values = values_set(settings, event);
            if (!values) continue;
            EditedSettings after = edited(settings, *values, step);
            for (const std::string& path : after.paths)
                if (path.starts_with("events.") && path.find(".set.") == std::string::npos) return;
            settings = std::move(after.settings);
        } catch (const InputError& error) {
            simulation.settings().refuse(
                event.table() + ".set",
                fmt::format("this would be refused when it fires at step {}: {}", step,
                            reason_of(error)));
        }
    }
}

}  // namespace

void check_events(const Simulation& simulation) {
    if (simulation.settings().names("events").empty()) return;
    EventDryRun(simulation, simulation.settings(), {}).check([](const Event&) { return true; });
    check_ramps(simulation);
}

void check_events_after(const Simulation& simulation, const SetParameters& edit) {
    EditedSettings after = edited(simulation.settings(), edit, simulation.steps_taken());
    const auto concerns_events = [](const std::string& path) {
        return path.starts_with("events.") || path.starts_with("vars.");
    };
    if (std::none_of(after.paths.begin(), after.paths.end(), concerns_events)) return;
    // edited() leaves out the values that follow from a variable in an event's `set`.
    for (const std::string& path : after.settings.changes_from(simulation.settings()))
        after.paths.insert(path);
    EventDryRun(simulation, after.settings, edit).check([&](const Event& event) {
        return std::any_of(after.paths.begin(), after.paths.end(), [&](const std::string& path) {
            return path.starts_with(event.table() + ".");
        });
    });
}

}  // namespace throng
