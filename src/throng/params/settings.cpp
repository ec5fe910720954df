#include "throng/params/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/common_schemas.h"
#include "throng/params/linked_events.h"
#include "throng/params/parts.h"
#include "throng/params/schema_tree.h"
#include "throng/params/scripted_rules.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t max_name_bytes = 64;

/// "species.fish" for a path in that table or below it; else "".
bool is_in_template(const Settings& settings, const std::string& path) {
    const std::string species = species_table(path);
    return !species.empty() && settings.is_set(species + ".template") &&
           settings.get(species + ".template").flag();
}

[[noreturn]] void refuse_at(std::string_view origin, std::string_view path,
                            std::string_view problem) {
    throw InputError(fmt::format("{}: {}: {}", origin, path, problem));
}

void check_key(const Settings& settings, const std::string& path, const Parameter& parameter,
               const Names& species) {
    if (!settings.is_set(path)) {
        if (parameter.required)
            settings.refuse(path, "missing; expected " + describe_values(parameter));
        return;
    }
    try {
        check_parts(parameter, settings.get(path));
        if (parameter.kind != Kind::species) return;
        Names known = species;
        known.insert(known.end(), parameter.choices.begin(), parameter.choices.end());
        for (const Value& name : settings.get(path).list()) check_species(name.text(), known);
    } catch (const InputError& error) {
        settings.refuse(path, error.what());
    }
}

void check_tables(const Settings& settings, const Entries& used, const Names& species) {
    // Every start comes here, so no path is made for a key that cannot be wrong.
    for (const auto& [table, origin] : used.tables) {
        const Section* section = find_section(settings.schema(), table);
        if (!section || is_in_template(settings, table)) continue;
        for (const Parameter& parameter : section->parameters) {
            if (!parameter.required && parameter.parts.empty() && parameter.kind != Kind::species)
                continue;
            for (const std::string& name :
                 parameter.name == "*" ? used.values_in(table) : Names{parameter.name})
                check_key(settings, join_path(table, name), parameter, species);
        }
    }
}

}  // namespace

std::string join_path(std::string_view table, std::string_view key) {
    std::string path;
    path.reserve(table.size() + 1 + key.size());
    if (!table.empty()) path.append(table).push_back('.');
    path.append(key);
    return path;
}

std::string parent_path(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return std::string(dot == std::string_view::npos ? "" : path.substr(0, dot));
}

std::string species_table(const std::string& path) {
    return path.starts_with("species.") ? path.substr(0, path.find('.', 8)) : "";
}

std::string last_key(std::string_view path) {
    return std::string(path.substr(path.rfind('.') + 1));
}

void check_name(std::string_view name) {
    const auto is_letter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' ||
               static_cast<unsigned char>(letter) >= 0x80;
    };
    const auto is_allowed = [&](char letter) {
        return is_letter(letter) || letter == '-' || letter == ' ';
    };
    if (name.empty() || name.size() > max_name_bytes || !is_letter(name.front()) ||
        name.back() == ' ' || !std::all_of(name.begin(), name.end(), is_allowed)) {
        throw InputError(
            fmt::format("{} cannot be a name; use 1 to {} letters, digits and '_', with '-' or "
                        "spaces between them",
                        to_toml(std::string(name.substr(0, 100))), max_name_bytes));
    }
}

Settings::Settings(const Schema& schema, const std::string& source) : schema_(&schema) {
    open("", source);
}

void Settings::open(const std::string& table, const std::string& origin) {
    give({{table, Value(), origin}});
}

void Settings::set(const std::string& path, const Value& value, const std::string& origin) {
    if (path.starts_with("rules.")) {
        Settings changed = *this;
        changed.put_value(path, value, origin);
        if (declares_rule(path) || !has_table(parent_path(path))) changed.declare_rules();
        changed.link();
        *this = std::move(changed);
        return;
    }
    put_value(path, value, origin);
    // No link reads a number of the top level, and a sweep sets the seed for each run.
    if (const auto old = used_.values.find(path);
        old != used_.values.end() && value.is_number() && path.find('.') == std::string::npos &&
        old->second.written.is_none() && old->second.problem.empty()) {
        old->second = given_.values.at(path);
        forget_joined();
        return;
    }
    link();
}

void Settings::give(const std::vector<Given>& all) {
    Entries before = given_;
    const std::shared_ptr<Entries> events_before = given_events_;
    const std::shared_ptr<const Schema> rules_before = with_rules_;
    const auto put_all = [&](bool of_rules) {
        bool has_any = false;
        for (const auto& [path, value, origin] : all) {
            if (path.starts_with("rules.") != of_rules) continue;
            has_any = true;
            if (value.is_none()) {
                put_table(path, origin);
            } else {
                put_value(path, value, origin);
            }
        }
        return has_any;
    };
    try {
        // A species may take up a rule before the file declares it.
        if (put_all(true)) declare_rules();
        put_all(false);
    } catch (...) {
        given_ = std::move(before);
        given_events_ = events_before;
        with_rules_ = rules_before;
        throw;
    }
    link();
}

void Settings::declare_rules() {
    auto extended = std::make_shared<Schema>(*schema_);
    for (Section& rule : declared_rules(*schema_, given_)) {
        // A copy of a built-in rule takes its place.
        std::erase_if(*extended, [&](const Section& one) { return one.pattern == rule.pattern; });
        extended->push_back(std::move(rule));
    }
    with_rules_ = std::move(extended);
    // What was given for a parameter must fit its new declaration.
    for (auto& [path, entry] : given_.values) {
        const std::vector<std::string> words = split(path, '.');
        if (words.size() < 4 || words[0] != "species" ||
            !given_.tables.contains("rules." + words[2]))
            continue;
        try {
            entry.value = checked(declared_parameter(schema(), path), entry.value);
        } catch (const InputError& error) {
            refuse_at(entry.origin, path, error.what());
        }
    }
}

void Settings::put_table(const std::string& table, const std::string& origin) {
    if (given_at(table).tables.contains(table)) return;
    if (const std::string assignments = assignments_around(table); !assignments.empty()) {
        put_table(assignments, origin);
        return;
    }
    if (with_parts(table)) {
        put_value(table, Value::Table{}, origin);
        return;
    }
    try {
        check_table(schema(), table);
    } catch (const InputError& error) {
        refuse_at(origin, table, error.what());
    }
    if (!table.empty()) put_table(parent_path(table), origin);
    own_entries(table).tables.emplace(table, origin);
    if (const Section* section = find_section(schema(), table);
        section != nullptr && !section->implied.empty() &&
        !given_.tables.contains("rules." + last_key(table))) {
        for (const Given& one : section->implied) {
            if (one.value.is_none()) {
                put_table(one.path, one.origin);
            } else {
                put_value(one.path, one.value, one.origin);
            }
        }
    }
    for (const std::string& name : inner_tables(schema(), table)) {
        const std::string inner = join_path(table, name);
        const Section* section = find_section(schema(), inner);
        if (name != "*" && section && !section->optional) put_table(inner, origin);
    }
}

/// What a part is put into. A species that is like another gets the other parts from there.
const Value& Settings::given_whole(const std::string& path) const {
    static const Value no_parts = Value::Table{};
    const auto& values = given_at(path).values;
    if (const auto entry = values.find(path); entry != values.end()) return entry->second.value;
    const Parameter* whole = with_parts(path);
    if (!whole) return no_parts;
    if (const std::string outer = parent_path(path); with_parts(outer))
        return part_of(given_whole(outer), *whole);
    return given_.values.contains(species_table(path) + ".like") ? no_parts : whole->default_value;
}

void Settings::put_value(const std::string& path, const Value& value, const std::string& origin) {
    const std::string outer = parent_path(path);
    const Parameter* whole = with_parts(outer);
    Value stored;
    try {
        if (whole) {
            stored = with_part(*whole, given_whole(outer), last_key(path), value);
        } else if (const Parameter& parameter = declared_parameter(schema(), path);
                   !value.is_none()) {
            stored = checked(parameter, value);
        }
    } catch (const InputError& error) {
        refuse_at(origin, path, error.what());
    }
    if (whole) {
        put_value(outer, stored, origin);
    } else if (stored.is_none()) {
        own_entries(path).values.erase(path);
    } else {
        put_table(outer, origin);
        own_entries(path).values.insert_or_assign(path, Entries::Entry{std::move(stored), origin});
    }
}

const Value& Settings::get(const std::string& path) const {
    const auto& values = used_at(path).values;
    if (const auto entry = values.find(path); entry != values.end()) {
        if (!entry->second.problem.empty()) throw InputError(used().problem);
        return entry->second.value;
    }
    const Parameter* parameter = find(path);
    if (!parameter) throw InputError(fmt::format("{}: no such parameter", path));
    const std::string outer = parent_path(path);
    return with_parts(outer) ? part_of(get(outer), *parameter) : parameter->default_value;
}

const Parameter* Settings::find(const std::string& path) const {
    return find_parameter(schema(), path);
}

const Parameter* Settings::with_parts(const std::string& path) const {
    const Parameter* parameter = find(path);
    return parameter && !parameter->parts.empty() ? parameter : nullptr;
}

std::vector<Settings::Table> Settings::tables() const {
    std::vector<Table> found;
    const auto visit = [&](const auto& self, const std::string& table) -> void {
        if (!has_table(table)) return;
        if (const Section* section = find_section(schema(), table)) {
            Table& added = found.emplace_back(Table{table, section});
            for (const Parameter& parameter : section->parameters)
                for (const std::string& name : parameter.name == "*"
                                                   ? used_at(table).values_in(table)
                                                   : Names{parameter.name})
                    added.keys.push_back({join_path(table, name), &parameter});
        }
        const Names inner = inner_tables(schema(), table);
        for (const std::string& name :
             has_word(inner, "*") ? used_at(table).tables_in(table) : inner)
            self(self, join_path(table, name));
    };
    visit(visit, "");
    return found;
}

std::vector<std::string> Settings::names(const std::string& table) const {
    if (table == "species") return used_.species();
    const bool names_tables = has_word(inner_tables(schema(), table), "*");
    return names_tables ? used_at(table).tables_in(table) : used_at(table).values_in(table);
}

void Settings::check_complete() const {
    if (!used_.problem.empty() || !events_->used.problem.empty()) throw InputError(used().problem);
    Names species = names("species");
    for (const std::string& set : names("sets")) species.push_back(set);
    if (!events_->is_complete) check_tables(*this, events_->used, species);
    events_->is_complete = true;
    check_tables(*this, used_, species);
}

std::vector<std::string> Settings::changes_from(const Settings& other) const {
    const bool share_events = events_ == other.events_ && events_->used.problem.empty() &&
                              !joined_->has_stale_assignments &&
                              !other.joined_->has_stale_assignments;
    Names paths;
    for (const auto& [path, entry] : (share_events ? used_ : used()).values)
        if (!(get(path) == other.get(path))) paths.push_back(path);
    for (const auto& [path, entry] : (share_events ? other.used_ : other.used()).values)
        if (!is_set(path) && !(get(path) == other.get(path))) paths.push_back(path);
    return paths;
}

Settings Settings::without_links() const {
    check_complete();
    Settings plain = without_events();
    plain.given_ = {};
    for (const auto& [table, origin] : used().tables)
        if (!is_in_template(*this, table)) plain.own_entries(table).tables.emplace(table, origin);
    for (const auto& [path, entry] : used().values) {
        if (!is_in_template(*this, path) && path != species_table(path) + ".like")
            plain.own_entries(path).values[path] = {entry.value, entry.origin};
    }
    plain.used_ = plain.given_;
    plain.link_events();
    return plain;
}

std::string Settings::remark(const std::string& path, std::string_view problem) const {
    std::string given = path;
    while (!is_set(given) && !has_table(given)) given = parent_path(given);
    const Entries& entries = used_at(given);
    if (!is_set(given)) return fmt::format("{}: {}: {}", entries.tables.at(given), path, problem);
    const Entries::Entry& entry = entries.values.at(given);
    return fmt::format("{}: {}: {}{}", entry.origin, path, problem,
                       entry.lender.empty()
                           ? ""
                           : fmt::format(" (the value is {}'s, through `like`)", entry.lender));
}

void Settings::refuse(const std::string& path, std::string_view problem) const {
    throw InputError(remark(path, problem));
}

}  // namespace throng
