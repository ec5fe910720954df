#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/scenario/events/condition.h"
#include "throng/simulation/simulation.h"

namespace throng {

inline constexpr std::size_t max_events = 256;

/// When an event fires. What it does is read from the settings of that moment.
struct Event {
    std::string name;
    std::int64_t at = 0;
    std::int64_t every = 0;  ///< 0 for only once
    std::optional<Condition> when;
    std::int64_t steps_in_a_row = 1;
    std::optional<bool> if_undefined;  ///< what `when` gives for a metric without a value
    bool stops = false;
    bool has_formula = false;  ///< whether a variable may change any of these

    std::string table() const { return "events." + name; }
    bool is_timed_for(std::int64_t step) const {
        return !when && (step == at || (step > at && every > 0 && (step - at) % every == 0));
    }
};

/// By name. Throws InputError for a trigger that is missing, twofold or malformed.
std::vector<Event> read_events(const Settings& settings, const std::vector<std::string>& metrics);

/// Brings `events` up to date with `settings`, in which `edit` has just been made.
void reread_events(const Settings& settings, const SetParameters& edit,
                   const std::vector<std::string>& metrics, std::vector<Event>& events);

/// Whether a formula, a script or an event's condition names this variable.
bool is_variable_used(const Settings& settings, const std::string& name);

// An event's actions, in the order in which they are carried out. Each throws InputError.
std::optional<SetParameters> values_set(const Settings& settings, const Event& event);
/// Hands `remove` the edit; for a board several, so that no list of ids outgrows the board.
void remove_agents(const Simulation& simulation, const Event& event,
                   const std::function<void(const RemoveAgents&)>& remove);
std::optional<ScatterAgents> agents_added(const Settings& settings, const Event& event);

/// The box that one of an event's tables gives, if it does.
std::optional<Region> region_in(const Settings& settings, const std::string& table);

/// What a model says against an edit, without the "the edit at step N: " that it may open with.
std::string_view reason_of(const InputError& refusal);

/// Throws InputError, with its line, for an event that would be refused when it fires, as far as
/// that can be told now.
void check_events(const Simulation& simulation);

/// The same for the events that `edit` would change, as they would be after it.
void check_events_after(const Simulation& simulation, const SetParameters& edit);

}  // namespace throng
