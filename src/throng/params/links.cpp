#include "throng/params/links.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/common_schemas.h"
#include "throng/params/parts.h"
#include "throng/params/schema_tree.h"
#include "throng/params/settings.h"
#include "throng/script/formula.h"
#include "throng/script/number_functions.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;
using Entry = Entries::Entry;

/// Each `like` copies a species, and each set is measured as one.
constexpr std::size_t max_likes = 128;
constexpr std::size_t max_sets = 64;

template <class Map>
Names keys_in(const Map& map, const std::string& table) {
    Names found;
    const std::string prefix = table + ".";
    for (auto entry = map.lower_bound(prefix);
         entry != map.end() && entry->first.starts_with(prefix); ++entry) {
        if (table_around(entry->first) == table)
            found.push_back(entry->first.substr(prefix.size()));
    }
    return found;
}

/// `value` with each formula in it, at any depth, replaced.
Value with_formulas(const Value& value, const std::function<Value(const Value&)>& replace) {
    if (is_formula(value)) return replace(value);
    if (value.is_list()) {
        Value::List items = value.list();
        for (Value& item : items) item = with_formulas(item, replace);
        return items;
    }
    if (!value.is_table()) return value;
    Value::Table table = value.table();
    for (Value& item : table.values) item = with_formulas(item, replace);
    return table;
}

bool takes_words(Kind kind) {
    return kind == Kind::text || kind == Kind::texts || kind == Kind::path || kind == Kind::paths ||
           kind == Kind::species;
}

class Linker {
public:
    Linker(const Schema& schema, Entries& entries) : schema_(schema), entries_(entries) {}

    void link() {
        link_likes();
        link_variables();
        link_sets();
        for (auto& [path, entry] : entries_.values) {
            if (path.starts_with("vars.") || path.starts_with("sets.")) continue;
            if (is_aside_from_run(path))
                continue;  // a formula there is for the runs of a comparison
            const Parameter& parameter = *find_parameter(schema_, path);
            attempt(path, [&, &linked = entry] {
                if (parameter.kind == Kind::species) expand_sets(linked);
                if (is_curve(parameter)) fill_in_curve(linked);
                if (parameter.holds_script && linked.value.is_text()) return;
                if (!takes_words(parameter.kind)) evaluate(parameter, linked);
                linked.value = with_default_parts(parameter, linked.value);
            });
        }
    }

private:
    void fail(const std::string& path, std::string_view problem) {
        Entry& entry = entries_.values.at(path);
        entry.problem = fmt::format("{}: {}: {}", entry.origin, path, problem);
        if (entries_.problem.empty()) entries_.problem = entry.problem;
    }

    void attempt(const std::string& path, const std::function<void()>& work) {
        try {
            work();
        } catch (const InputError& error) {
            fail(path, error.what());
        }
    }

    /// Visits each of `needs`' keys after those that it needs. `path_of` gives the value to blame.
    void in_order(const std::map<std::string, Names>& needs,
                  const std::function<std::string(const std::string&)>& path_of,
                  const std::function<void(const std::string&)>& visit) {
        std::map<std::string, bool> is_done;
        for (const auto& first : needs) {
            if (!is_done.emplace(first.first, false).second) continue;
            // Not by recursion, since a file may hold a chain of any length.
            std::vector<std::pair<std::string, std::size_t>> chain{{first.first, 0}};
            while (!chain.empty()) {
                const std::string name = chain.back().first;
                const Names& needed = needs.at(name);
                if (chain.back().second == needed.size()) {
                    if (entries_.values.at(path_of(name)).problem.empty())
                        attempt(path_of(name), [&] { visit(name); });
                    is_done[name] = true;
                    chain.pop_back();
                    continue;
                }
                const std::string& next = needed[chain.back().second++];
                if (!needs.contains(next)) continue;
                if (is_done.emplace(next, false).second) {
                    chain.emplace_back(next, 0);
                } else if (!is_done[next] && entries_.values.at(path_of(name)).problem.empty()) {
                    fail(path_of(name), describe_cycle(chain, next));
                }
            }
        }
    }

    static std::string describe_cycle(const std::vector<std::pair<std::string, std::size_t>>& chain,
                                      const std::string& again) {
        std::string cycle = again;
        for (std::size_t index = chain.size(); index-- > 0;) {
            const std::string& link = chain[index].first;
            if (cycle.size() > 200) return fmt::format("this is a cycle: ... -> {}", cycle);
            cycle = fmt::format("{} -> {}", link, cycle);
            if (link == again) break;
        }
        return "this is a cycle: " + cycle;
    }

    void link_likes() {
        const auto path_of = [](const std::string& name) { return "species." + name + ".like"; };
        const Names species = entries_.tables_in("species");
        std::map<std::string, Names> needs;
        for (const std::string& name : species) {
            const auto like = entries_.values.find(path_of(name));
            if (like == entries_.values.end()) continue;
            if (needs.size() == max_likes) {
                fail(like->first, fmt::format("at most {} species can have this", max_likes));
                return;
            }
            needs[name] = {like->second.value.text()};
        }
        in_order(needs, path_of, [&](const std::string& name) {
            const std::string& lender = needs.at(name).front();
            check_species(lender, species);
            inherit(name, lender);
        });
    }

    void inherit(const std::string& name, const std::string& lender) {
        const std::string from = "species." + lender + ".";
        const std::string to = "species." + name + ".";
        auto& [tables, values, variables, problem] = entries_;
        for (auto table = tables.lower_bound(from);
             table != tables.end() && table->first.starts_with(from); ++table)
            tables.emplace(to + table->first.substr(from.size()), table->second);

        // Parts that the lender leaves at their default are not missing either.
        for (auto own = values.lower_bound(to); own != values.end() && own->first.starts_with(to);
             ++own) {
            const Parameter& parameter = *find_parameter(schema_, own->first);
            const auto lent = values.find(from + own->first.substr(to.size()));
            own->second.value =
                with_parts_of(parameter, own->second.value,
                              lent == values.end() ? parameter.default_value : lent->second.value);
        }
        for (auto lent = values.lower_bound(from);
             lent != values.end() && lent->first.starts_with(from); ++lent) {
            const std::string key = lent->first.substr(from.size());
            if (key == "template") continue;
            const auto [own, is_new] = values.emplace(to + key, lent->second);
            if (is_new && own->second.lender.empty()) own->second.lender = lender;
        }
    }

    void link_variables() {
        std::map<std::string, Names> needs;
        for (const std::string& name : entries_.values_in("vars")) {
            const Value& value = entries_.values.at("vars." + name).value;
            needs[name] = is_formula(value) ? Formula(value.text()).names() : Names{};
        }
        const auto path_of = [](const std::string& name) { return "vars." + name; };
        in_order(needs, path_of, [&](const std::string& name) {
            evaluate(*find_parameter(schema_, path_of(name)), entries_.values.at(path_of(name)));
        });
    }

    double variable(const std::string& name) {
        const auto found = entries_.values.find("vars." + name);
        if (found != entries_.values.end()) {
            entries_.used_variables.insert(name);
            if (found->second.value.is_number()) return found->second.value.number();
            throw InputError(fmt::format("'{}' has no value", name));
        }
        if (const std::optional<double> value = script::built_in_constant(name)) return *value;
        // Only the first problem is shown, and a search among many names is slow.
        const Names names = entries_.problem.empty() ? entries_.values_in("vars") : Names{};
        const std::string nearest = nearest_word(name, names);
        throw InputError(fmt::format("unknown name '{}'; {}", name,
                                     nearest.empty() ? "give it a number in [vars]"
                                                     : fmt::format("did you mean '{}'?", nearest)));
    }

    void evaluate(const Parameter& parameter, Entry& entry) {
        Names accounts;
        const Value numbers = with_formulas(entry.value, [&](const Value& text) {
            try {
                const double number = Formula(text.text()).evaluate([&](const std::string& name) {
                    return variable(name);
                });
                accounts.push_back(fmt::format("{} gives {}", to_toml(text), number));
                return Value(number);
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}: {}", to_toml(text), error.what()));
            }
        });
        if (accounts.empty()) return;
        try {
            entry.written = std::exchange(entry.value, checked(parameter, numbers));
        } catch (const InputError& error) {
            const bool is_fraction = parameter.kind == Kind::count && numbers.is_number() &&
                                     numbers.number() != std::floor(numbers.number());
            accounts.resize(std::min<std::size_t>(accounts.size(), 4));
            throw InputError(fmt::format("{}; {}{}", join_words(accounts, "and"), error.what(),
                                         is_fraction ? "; put round( ) around it" : ""));
        }
    }

    void fill_in_curve(Entry& entry) {
        const std::string text = entry.value.text();
        const Formula formula(text);
        const Names& names = formula.names();
        if (std::count(names.begin(), names.end(), curve_variable) > 0 &&
            entries_.values.contains(join_path("vars", curve_variable)))
            throw InputError("r is the distance here, and also in [vars]; rename the variable");
        const std::string filled =
            formula.filled_in(text, curve_variable, [&](const std::string& name) {
                try {
                    return variable(name);
                } catch (const InputError& error) {
                    throw InputError(fmt::format("{} (the distance is r)", error.what()));
                }
            });
        // Long numbers may take it past the limits, and it must read back from a saved scenario.
        if (filled != text)
            entry.written = std::exchange(entry.value, checked(curve_parameter("", ""), filled));
    }

    void link_sets() {
        const auto path_of = [](const std::string& name) { return "sets." + name; };
        const Names species = entries_.species();
        std::map<std::string, Names> needs;
        for (const std::string& name : entries_.values_in("sets")) {
            if (needs.size() == max_sets) {
                fail(path_of(name), fmt::format("there can be at most {} sets", max_sets));
                return;
            }
            Names& members = needs[name];
            for (const Value& member : entries_.values.at(path_of(name)).value.list())
                members.push_back(member.text());
            if (entries_.tables.contains("species." + name) || name == "friends" ||
                name == "enemies")
                fail(path_of(name), "a list of species takes this word already; rename the set");
        }
        in_order(needs, path_of, [&](const std::string& name) {
            if (needs.at(name).empty()) throw InputError("a set needs at least one species");
            for (const std::string& member : needs.at(name))
                if (!needs.contains(member)) check_species(member, species);
            expand_sets(entries_.values.at(path_of(name)));
        });
    }

    void expand_sets(Entry& entry) const {
        std::set<std::string> seen;
        Value::List species;
        bool names_a_set = false;
        for (const Value& name : entry.value.list()) {
            const auto set = entries_.values.find("sets." + name.text());
            const bool is_set = set != entries_.values.end();
            names_a_set = names_a_set || is_set;
            for (const Value& member : is_set ? set->second.value.list() : Value::List{name})
                if (seen.insert(member.text()).second) species.push_back(member);
        }
        if (names_a_set) entry.written = std::exchange(entry.value, species);
    }

    const Schema& schema_;
    Entries& entries_;
};

}  // namespace

Names Entries::tables_in(const std::string& table) const {
    return keys_in(tables, table);
}

Names Entries::values_in(const std::string& table) const {
    return keys_in(values, table);
}

Names Entries::species() const {
    Names names = tables_in("species");
    std::erase_if(names, [&](const std::string& name) {
        const auto entry = values.find("species." + name + ".template");
        return entry != values.end() && entry->second.value.flag();
    });
    return names;
}

Entries resolve_links(const Schema& schema, Entries given) {
    Linker(schema, given).link();
    return given;
}

Section vars_section() {
    return {
        .pattern = "vars",
        .help =
            "Numbers with names of your own. Any number in the scenario may be a formula of "
            "them, such as \"= round(n * share)\".",
        .optional = true,
        .parameters = {{.name = "*",
                        .when_unset = "formulas cannot use it",
                        .help = "A variable: changing it changes every formula that uses it."}}};
}

Section sets_section() {
    return {.pattern = "sets",
            .help = "Names for several species together.",
            .optional = true,
            .parameters = {{.name = "*",
                            .kind = Kind::species,
                            .when_unset = "no such set",
                            .live = false,
                            .help = "A set: it may stand in any list of species, and has metrics "
                                    "of its own."}}};
}

std::vector<Parameter> likeness_parameters() {
    return {
        {.name = "like",
         .kind = Kind::text,
         .when_unset = "like no other",
         .live = false,
         .help = "A species from which this one takes every value and rule that it does not "
                 "give itself."},
        {.name = "template",
         .kind = Kind::flag,
         .when_unset = "false",
         .live = false,
         .help = "Whether the table is only there for others to be `like`, and is no species."}};
}

}  // namespace throng
