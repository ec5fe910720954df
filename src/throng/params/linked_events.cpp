// How Settings keeps its events apart from the rest.

#include "throng/params/linked_events.h"

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/params/common_schemas.h"
#include "throng/script/number_functions.h"

namespace throng {
namespace {

bool is_in_events(const std::string& path) {
    return path == "events" || path.starts_with("events.");
}

/// `events` with the variables, sets and species of `rest`, which is linked already.
Entries linked_with(const Schema& schema, Entries events, const Entries& rest) {
    for (const std::string& name : rest.species()) events.tables.emplace("species." + name, "");
    for (const char* table : {"vars", "sets"}) {
        for (const std::string& name : rest.values_in(table))
            events.values.insert(*rest.values.find(join_path(table, name)));
    }
    events = resolve_links(schema, std::move(events));
    const auto is_lent = [](const auto& entry) { return !is_in_events(entry.first); };
    std::erase_if(events.tables, is_lent);
    std::erase_if(events.values, is_lent);
    return events;
}

Value value_in(const Entries& entries, const std::string& path) {
    const auto found = entries.values.find(path);
    return found == entries.values.end() ? Value() : found->second.value;
}

bool still_holds(const std::map<std::string, Value>& context, const Entries& rest) {
    return std::all_of(context.begin(), context.end(),
                       [&](const auto& one) { return value_in(rest, one.first) == one.second; });
}

void add_formulas(const Value& value, std::map<std::string, Formula>& formulas) {
    if (is_formula(value)) {
        formulas.try_emplace(value.text(), value.text());
    } else if (value.is_list() || value.is_table()) {
        for (const Value& item : value.is_list() ? value.list() : value.table().values)
            add_formulas(item, formulas);
    }
}

std::map<std::string, Value> variables_of(const std::map<std::string, Formula>& formulas,
                                          const Entries& rest) {
    std::map<std::string, Value> variables;
    for (const auto& [text, formula] : formulas)
        for (const std::string& name : formula.names())
            variables["vars." + name] = value_in(rest, "vars." + name);
    return variables;
}

bool have_values(const std::map<std::string, Formula>& formulas, const Entries& rest) {
    const Formula::Lookup variable = [&](const std::string& name) {
        const Value value = value_in(rest, "vars." + name);
        return value.is_number() ? value.number() : script::built_in_constant(name).value_or(NAN);
    };
    try {
        return std::all_of(formulas.begin(), formulas.end(), [&](const auto& one) {
            return std::isfinite(one.second.evaluate(variable));
        });
    } catch (const InputError&) {
        return false;
    }
}

Entries both(Entries rest, const Entries& events) {
    rest.tables.insert(events.tables.begin(), events.tables.end());
    rest.values.insert(events.values.begin(), events.values.end());
    rest.used_variables.insert(events.used_variables.begin(), events.used_variables.end());
    if (rest.problem.empty()) rest.problem = events.problem;
    return rest;
}

}  // namespace

const Entries& Settings::given() const {
    return given_events_->tables.empty() ? given_ : joined().given;
}

const Entries& Settings::used() const {
    return given_events_->tables.empty() ? used_ : joined().used;
}

const Settings::Joined& Settings::joined() const {
    std::call_once(joined_->is_made, [&] {
        joined_->given = both(given_, *given_events_);
        joined_->used = both(used_, joined_->has_stale_assignments
                                        ? linked_with(schema(), *given_events_, used_)
                                        : events_->used);
    });
    return *joined_;
}

void Settings::forget_joined() {
    joined_ = std::make_shared<Joined>();
    joined_->has_stale_assignments = !still_holds(events_->context_of_assignments, used_);
}

const Entries& Settings::given_at(const std::string& path) const {
    return is_in_events(path) ? *given_events_ : given_;
}

const Entries& Settings::used_at(const std::string& path) const {
    if (!is_in_events(path)) return used_;
    const std::string table = joined_->has_stale_assignments ? assignments_around(path) : "";
    if (table.empty()) return events_->used;
    const std::scoped_lock lock(joined_->mutex);
    const auto [found, is_new] = joined_->assignments.try_emplace(table);
    if (is_new) {
        Entries given;
        for (const std::string& key : given_events_->values_in(table))
            given.values.insert(*given_events_->values.find(join_path(table, key)));
        found->second = linked_with(schema(), std::move(given), used_);
    }
    return found->second;
}

Entries& Settings::own_entries(const std::string& path) {
    if (!is_in_events(path)) return given_;
    if (given_events_.use_count() > 1) given_events_ = std::make_shared<Entries>(*given_events_);
    return *given_events_;
}

Settings Settings::without_events() const {
    Settings rest = *this;
    rest.given_events_ = std::make_shared<Entries>();
    rest.link_events();
    return rest;
}

void Settings::link() {
    used_ = resolve_links(schema(), given_);
    link_events();
}

void Settings::link_events() {
    std::vector<std::string> names = used_.species();
    for (const std::string& set : used_.values_in("sets")) names.push_back("sets." + set);
    if (events_ && events_->given == given_events_ && events_->used.problem.empty() &&
        events_->names == names && still_holds(events_->context, used_)) {
        forget_joined();
        if (!joined_->has_stale_assignments || have_values(events_->assigned_formulas, used_))
            return;
    }

    const auto linked = std::make_shared<LinkedEvents>();
    linked->given = given_events_;
    linked->names = std::move(names);
    if (!given_events_->tables.empty()) linked->used = linked_with(schema(), *given_events_, used_);
    std::map<std::string, Formula> others;
    for (const auto& [path, entry] : linked->used.values)
        add_formulas(entry.written,
                     assignments_around(path).empty() ? others : linked->assigned_formulas);
    linked->context_of_assignments = variables_of(linked->assigned_formulas, used_);
    linked->context = variables_of(others, used_);
    for (const std::string& set : used_.values_in("sets"))
        linked->context["sets." + set] = value_in(used_, "sets." + set);
    events_ = linked;
    forget_joined();
}

}  // namespace throng
