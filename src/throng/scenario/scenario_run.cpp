#include "throng/scenario/scenario_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/scenario/events/events.h"
#include "throng/scenario/models.h"
#include "throng/scenario/text/paths.h"
#include "throng/scenario/text/studio_keys.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/edit_checks.h"
#include "throng/simulation/explanation.h"

namespace throng {
namespace {

/// The same edit as whole values of live parameters, each once, so that their order does not
/// matter.
SetParameters as_whole_values(const SetParameters& edit, const Settings& after) {
    std::map<std::string, Value> values;
    for (const SetParameter& one : edit.values) {
        std::string path = one.path;
        while (after.find(parent_path(path)) != nullptr && after.find(path)->kind != Kind::any)
            path = parent_path(path);
        if (!after.find(path)->live) continue;
        const auto& all_given = after.given_at(path).values;
        const auto given = all_given.find(path);
        values[path] = given == all_given.end() ? Value() : given->second.value;
    }
    SetParameters whole;
    for (const auto& [path, value] : values) whole.values.push_back({path, value});
    return whole;
}

/// A logged change with full paths.
Change spelled_out(const Change& change, const Settings& settings) {
    const std::optional<SetParameters> typed = values_in(change);
    if (!typed) return change;
    SetParameters full;
    for (const auto& [path, value] : typed->values) {
        try {
            for (SetParameter& one : live_assignments(settings, path, value))
                full.values.push_back(std::move(one));
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", path, error.what()));
        }
    }
    return full;
}

std::string species_in(const Change& change) {
    const auto species = [](const auto& edit) -> std::string {
        if constexpr (requires { edit.species; }) return edit.species;
        return "";
    };
    return std::visit(species, change);
}

[[noreturn]] void refuse(const LoggedEdit& logged, std::string_view problem) {
    throw InputError(fmt::format("{}{}the edit at step {}: {}", logged.origin,
                                 logged.origin.empty() ? "" : ": ", logged.edit.step, problem));
}

}  // namespace

ScenarioRun::ScenarioRun(std::unique_ptr<Simulation> model)
    : model_(std::move(model)),
      start_(model_->settings()),
      events_(read_events(start_, metric_names())) {
    follow_settings();
}

std::unique_ptr<ScenarioRun> ScenarioRun::start(const Settings& settings, Inputs& inputs,
                                                const ExecutionOptions& execution) {
    std::unique_ptr<ScenarioRun> started(
        new ScenarioRun(checked_model(settings).start(settings, inputs, execution)));
    check_events(*started->model_);
    if (settings.has_table("studio")) {
        started->start_ = checked_studio_keys(started->start_, *started,
                                              [&](const std::string& text) { inputs.warn(text); });
    }
    started->fire_due_events();
    return started;
}

void ScenarioRun::follow_settings() {
    steps_ = settings().get("steps").whole();
    measure_every_ = settings().get("measure_every").whole();
    if (progress_.size() == events_.size()) return;  // no edit takes an event away
    for (const Event& event : events_) progress_.try_emplace(event.name);
}

void ScenarioRun::step() {
    step_with({});
}

void ScenarioRun::step_with(const std::vector<OutsideRule>& rules) {
    catch_up();
    const std::int64_t before = steps_taken();
    std::exception_ptr fault;  // of a script, whose step is still completed
    try {
        if (rules.empty()) {
            model_->step();
        } else {
            model_->step_with(rules);
        }
    } catch (const InputError&) {
        if (steps_taken() == before) throw;
        // In a run that was mended, the edits that did so follow at this very step.
        if (!has_due_edit()) fault = std::current_exception();
    }
    if (!rules.empty()) note_rules(rules);
    judge_conditions();
    catch_up();
    if (fault) std::rethrow_exception(fault);
}

/// The start is marked too, since it no longer leads to this run.
void ScenarioRun::note_rules(const std::vector<OutsideRule>& rules) {
    const auto with_rules = [&](const Value& marked) {
        Value::List species = marked.is_none() ? Value::List() : marked.list();
        for (const OutsideRule& rule : rules)
            if (std::count(species.begin(), species.end(), Value(rule.species)) == 0)
                species.emplace_back(rule.species);
        return Value(std::move(species));
    };
    const Value marked = with_rules(settings().get(python_rules_key));
    if (marked == settings().get(python_rules_key)) return;
    model_->apply({steps_taken(), SetParameter{python_rules_key, marked}});
    start_.set(python_rules_key, with_rules(start_.get(python_rules_key)), "set_rule");
}

bool ScenarioRun::start_again(std::int64_t seed, Inputs& inputs) {
    const bool was_changed = !events_.empty() && !settings().changes_from(start_).empty();
    if (was_changed || !log_.empty() || !model_->start_again(seed, inputs)) return false;
    start_.set("seed", seed, "--seeds");
    for (auto& [name, progress] : progress_) progress = {};
    fire_due_events();
    return true;
}

void ScenarioRun::catch_up() {
    for (;; make_next_edit()) {
        try {
            fire_due_events();
        } catch (const InputError&) {
            // In a run that was mended, the edits that did so follow at this very step.
            if (!has_due_edit()) throw;
        }
        if (!has_due_edit()) return;
    }
}

bool ScenarioRun::awaits_network(const std::string& metric) const {
    const std::vector<std::string> remote = model_->driven_species();
    const auto is_unheard = [&](const std::string& species) {
        return model_->next_id(species) == 0U;
    };
    if (std::none_of(remote.begin(), remote.end(), is_unheard)) return false;
    // A script may read any species.
    if (settings().is_set("metrics." + metric))
        return std::all_of(remote.begin(), remote.end(), is_unheard);
    const std::string whose = metric.substr(0, metric.find('.'));
    const Value::List members = settings().is_set("sets." + whose)
                                    ? settings().get("sets." + whose).list()
                                    : Value::List{whose};
    return std::any_of(members.begin(), members.end(), [&](const Value& member) {
        return has_word(remote, member.text()) && is_unheard(member.text());
    });
}

void ScenarioRun::judge_conditions() {
    if (events_.empty()) return;
    std::map<std::string, double> measured;  // several events may watch one
    const Formula::Lookup measure_once = [&](const std::string& name) {
        if (!measured.contains(name))
            measured[name] = awaits_network(name) ? NAN : metric(name).value_or(NAN);
        return measured[name];
    };
    for (const Event& event : events_) {
        if (!event.when) continue;
        EventProgress& progress = progress_.at(event.name);
        if (progress.first_fired >= 0) continue;
        const std::optional<bool> value = event.when->holds(steps_taken(), measure_once);
        const bool holds = value.value_or(event.if_undefined == true);
        progress.steps_held = holds ? progress.steps_held + 1 : 0;
        // A species that has yet to arrive leaves nothing in doubt.
        if (value && !std::exchange(progress.was_defined, true)) progress.undefined_at = -1;
        if (!value && progress.undefined_at < 0) progress.undefined_at = steps_taken();
    }
}

bool ScenarioRun::fired_now(const Event& event) const {
    return progress_.at(event.name).last_fired == steps_taken();
}

void ScenarioRun::fire_due_events() {
    const std::int64_t step = steps_taken();
    const auto is_ripe = [&](const Event& event) {
        const EventProgress& progress = progress_.at(event.name);
        if (progress.actions_done > 0) return true;
        if (!event.when) return event.is_timed_for(step) && progress.last_fired != step;
        return progress.first_fired < 0 && progress.steps_held >= event.steps_in_a_row;
    };
    // One event may change the triggers of others, so the search starts anew after each.
    for (;;) {
        const auto due = std::find_if(events_.begin(), events_.end(), is_ripe);
        if (due == events_.end()) return;
        fire(Event(*due));
    }
}

void ScenarioRun::fire(const Event& event) {
    const auto carry_out = [&](const char* action, const auto& change) {
        try {
            if (change) act(*change);
        } catch (const InputError& error) {
            settings().refuse(join_path(event.table(), action),
                              fmt::format("at step {}: {}", steps_taken(), reason_of(error)));
        }
    };
    EventProgress& progress = progress_.at(event.name);
    for (std::int64_t& done = progress.actions_done; done < actions_an_event; ++done) {
        if (done == 0) {
            carry_out("set", values_set(settings(), event));
        } else if (done == 1) {
            remove_agents(*model_, event, [&](const auto& edit) { carry_out("remove", &edit); });
        } else {
            carry_out("add", agents_added(settings(), event));
        }
    }
    progress.actions_done = 0;
    if (progress.first_fired < 0) progress.first_fired = steps_taken();
    progress.last_fired = steps_taken();
}

void ScenarioRun::act(const Change& change) {
    model_->apply({steps_taken(), change});
    const std::optional<SetParameters> values = values_in(change);
    if (!values) return;
    reread_events(settings(), *values, metric_names(), events_);
    follow_settings();
}

void ScenarioRun::check(const Change& change) const {
    model_->check(change);
    if (const auto values = values_in(change)) check_events_after(*model_, *values);
}

void ScenarioRun::apply(const Edit& edit) {
    check_step(edit, steps_taken());
    Change logged = edit.change;
    if (const auto given = values_in(edit.change)) {
        SetParameters values =
            as_whole_values(*given, edited(settings(), *given, edit.step).settings);
        check_events_after(*model_, values);
        act(values);
        // These do not alter the course, and a run that is resumed must equal an unbroken one.
        std::erase_if(values.values, [&](const SetParameter& one) {
            if (!is_label_path(one.path)) return false;
            start_.set(one.path, settings().get(one.path), "an edit");
            return true;
        });
        if (values.values.empty()) return;
        logged = std::move(values);
    } else {
        act(edit.change);
    }
    log_.insert(log_.begin() + static_cast<std::ptrdiff_t>(edits_made_++),
                LoggedEdit{Edit{edit.step, std::move(logged)}});
    catch_up();
}

void ScenarioRun::replay(EditLog log) {
    const auto made_end = log_.begin() + static_cast<std::ptrdiff_t>(edits_made_);
    const auto is_same = [](const LoggedEdit& a, const LoggedEdit& b) {
        return write_edit(a.edit) == write_edit(b.edit);
    };
    if (log.size() >= edits_made_ && std::equal(log_.begin(), made_end, log.begin(), is_same))
        log.erase(log.begin(), log.begin() + (made_end - log_.begin()));

    check_replay(log);
    log_.erase(made_end, log_.end());
    log_.insert(log_.end(), std::move_iterator(log.begin()), std::move_iterator(log.end()));
    catch_up();
}

void ScenarioRun::check_replay(const EditLog& to_come) const {
    std::int64_t earliest = steps_taken();
    for (const LoggedEdit& logged : to_come) {
        if (logged.edit.step < earliest) {
            refuse(logged, fmt::format("by then the run is at step {} already; replay these edits "
                                       "from the start",
                                       earliest));
        }
        earliest = logged.edit.step;
        // The rest depends on what happens until then.
        try {
            const Change change = spelled_out(logged.edit.change, settings());
            if (std::holds_alternative<SetPatch>(change)) {
                model_->check(change);
            } else if (!values_in(change)) {
                model_->check(RemoveAgents{species_in(change)});
            }
        } catch (const InputError& error) {
            refuse(logged, error.what());
        }
    }
}

EditLog ScenarioRun::take_log() {
    edits_made_ = 0;
    return std::exchange(log_, {});
}

bool ScenarioRun::has_due_edit() const {
    return edits_made_ < log_.size() && log_[edits_made_].edit.step == steps_taken();
}

void ScenarioRun::make_next_edit() {
    const LoggedEdit& logged = log_[edits_made_];
    try {
        act(spelled_out(logged.edit.change, settings()));
    } catch (const InputError& error) {
        refuse(logged, reason_of(error));
    }
    ++edits_made_;
}

std::optional<Explanation> ScenarioRun::explain(const std::string& species,
                                                std::uint32_t id) const {
    return model_->explain(species, id);
}

std::vector<EventResult> ScenarioRun::event_results() const {
    std::vector<EventResult> results;
    for (const Event& event : events_) {
        const EventProgress& progress = progress_.at(event.name);
        EventResult& result = results.emplace_back(EventResult{event.name});
        if (progress.first_fired >= 0) {
            result.step = progress.first_fired;
        } else if (progress.undefined_at >= 0 && event.if_undefined != false) {
            result.undecided_since = progress.undefined_at;
        }
    }
    return results;
}

std::optional<std::string> ScenarioRun::stopped_by() const {
    for (const Event& event : events_)
        if (event.stops && fired_now(event)) return event.name;
    return std::nullopt;
}

bool ScenarioRun::may_be_stopped() const {
    return std::any_of(events_.begin(), events_.end(), [](const Event& one) { return one.stops; });
}

std::int64_t ScenarioRun::last_step() const {
    return stopped_by() ? steps_taken() : steps_;
}

bool ScenarioRun::is_measured_now() const {
    return is_due(steps_taken(), measure_every_);
}

std::string ScenarioRun::hash_text() const {
    return fmt::format("{:016x}", hash());
}

}  // namespace throng
