#include "throng/params/scripted_rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/member_parameters.h"
#include "throng/params/schema_tree.h"
#include "throng/script/syntax.h"

namespace throng {
namespace {

constexpr std::size_t max_rules = 64;
constexpr std::size_t max_rule_parameters = 64;
constexpr Range any_float{-1e30, 1e30};

Parameter text_parameter(const char* name, const char* help) {
    return {.name = name, .kind = Kind::text, .default_value = "", .live = false, .help = help};
}

Parameter bound_parameter(const char* name, const char* help) {
    return {
        .name = name, .range = any_float, .when_unset = "no limit", .live = false, .help = help};
}

class RuleReader {
public:
    explicit RuleReader(const Entries& given) : given_(given) {}

    Section read(const Schema& schema, const std::string& name) const {
        const std::string table = "rules." + name;
        blame(table, [&] { script::check_variable_name(name); });
        const std::string use = "species.*." + name;
        const Section* known = find_section(schema, use);
        if ((known == nullptr || known->implied.empty()) &&
            (find_parameter(schema, use) != nullptr ||
             has_word(inner_tables(schema, "species.*"), name)))
            refuse(table, "a species has a key of this name already; rename the rule");
        Section section{use, text_at(table + ".about"), true};
        const std::vector<std::string> names = given_.tables_in(table + ".parameters");
        if (names.size() > max_rule_parameters)
            refuse(table, fmt::format("a rule may have {} parameters", max_rule_parameters));
        for (const std::string& key : names)
            section.parameters.push_back(parameter_at(join_path(table + ".parameters", key)));
        return section;
    }

    [[noreturn]] void refuse(const std::string& path, std::string_view problem) const {
        const auto value = given_.values.find(path);
        throw InputError(fmt::format(
            "{}: {}: {}",
            value == given_.values.end() ? given_.tables.at(path) : value->second.origin, path,
            problem));
    }

private:
    template <class Check>
    void blame(const std::string& path, const Check& check) const {
        try {
            check();
        } catch (const InputError& error) {
            refuse(path, error.what());
        }
    }

    Value at(const std::string& path) const {
        const auto entry = given_.values.find(path);
        return entry == given_.values.end() ? Value() : entry->second.value;
    }
    std::string text_at(const std::string& path) const {
        return at(path).is_text() ? at(path).text() : "";
    }
    double number_at(const std::string& path, double otherwise) const {
        if (is_formula(at(path))) refuse(path, "a declaration takes a number, and no formula");
        return at(path).is_none() ? otherwise : at(path).number();
    }

    /// Its default tells its kind.
    Parameter parameter_at(const std::string& table) const {
        blame(table, [&] { script::check_variable_name(last_key(table)); });
        const std::string default_path = table + ".default";
        const Value given = at(default_path);
        Parameter parameter{.name = last_key(table),
                            .unit = text_at(table + ".unit"),
                            .required = given.is_none(),
                            .help = text_at(table + ".help")};
        if (const Value choices = at(table + ".choices"); !choices.is_none()) {
            parameter.kind = Kind::choice;
            for (const Value& choice : choices.list()) parameter.choices.push_back(choice.text());
        } else if (given.is_flag()) {
            parameter.kind = Kind::flag;
        } else if (given.is_list()) {
            parameter.kind = Kind::species;
            parameter.choices = {"friends", "enemies"};
        } else {
            parameter.range = {number_at(table + ".min", Range().low),
                               number_at(table + ".max", Range().high)};
            if (parameter.range.low > parameter.range.high)
                refuse(table, "min is above max; swap them");
            if (given.is_text() || given.is_table()) {
                refuse(default_path,
                       "expected a number, true or false, a list of species, or with "
                       "`choices` one of those");
            }
            if (at(table + ".whole") == Value(true)) {
                parameter.kind = Kind::count;
            } else {
                parameter = by_mood(std::move(parameter));
            }
        }
        if (!given.is_none())
            blame(default_path, [&] { parameter.default_value = checked(parameter, given); });
        return parameter;
    }

    const Entries& given_;
};

/// Takes ":NUMBER" off the end.
std::optional<int> take_number(std::string& origin) {
    const std::size_t colon = origin.find_last_not_of("0123456789");
    if (colon == std::string::npos || origin[colon] != ':' || colon + 1 == origin.size() ||
        origin.size() - colon > 9)
        return std::nullopt;
    const int number = std::stoi(origin.substr(colon + 1));
    origin.erase(colon);
    return number;
}

}  // namespace

Parameter script_parameter(const std::string& name, const std::string& help,
                           const std::string& form) {
    return {.name = name,
            .kind = Kind::text,
            .when_unset = "none",
            .form = form,
            .help = help,
            .holds_script = true};
}

std::vector<Parameter> script_parameters() {
    return {
        script_parameter("script", "What each agent does in each step."),
        {.name = "script_file",
         .kind = Kind::path,
         .when_unset = "no file",
         .live = false,
         .help =
             "A file with the script. It is read at the start, and its text becomes `script`."}};
}

Section state_section(const std::string& table) {
    return {.pattern = table + ".state",
            .help = "Numbers that each agent keeps from step to step, for scripts to read and set.",
            .optional = true,
            .parameters = {by_agent({.name = "*",
                                     .range = any_float,
                                     .when_unset = "no such state",
                                     .live = false,
                                     .help = "The first value of a state."})}};
}

std::vector<Section> rule_declaration_sections() {
    Section rule{.pattern = "rules.*",
                 .help = "A rule of your own, which a species takes up as [species.NAME.RULE].",
                 .optional = true,
                 .parameters = script_parameters()};
    rule.parameters.insert(rule.parameters.begin(), text_parameter("about", "What the rule does."));
    return {
        rule,
        {.pattern = "rules.*.parameters.*",
         .help = "A parameter of the rule, which its script reads by this name.",
         .optional = true,
         .parameters = {{.name = "default",
                         .kind = Kind::any,
                         .when_unset = "a number that each species must give",
                         .form = "a number, true or false, a list of species, or one of `choices`",
                         .live = false,
                         .help = "Its value where a species gives none. This also tells its kind."},
                        bound_parameter("min", "The least that a number may be."),
                        bound_parameter("max", "The most."),
                        {.name = "whole",
                         .kind = Kind::flag,
                         .when_unset = "false",
                         .live = false,
                         .help = "Whether it is a whole number, and the same for all agents."},
                        {.name = "choices",
                         .kind = Kind::texts,
                         .when_unset = "it is no choice",
                         .live = false,
                         .help = "The words among which a species chooses."},
                        text_parameter("unit", "Its unit."),
                        text_parameter("help", "What it means.")}},
        state_section("rules.*")};
}

bool declares_rule(const std::string& path) {
    if (!path.starts_with("rules.")) return false;
    const std::vector<std::string> words = split(path, '.');
    return words.size() == 2 || words[2] == "parameters" || words[2] == "about";
}

std::vector<Section> declared_rules(const Schema& schema, const Entries& given) {
    const RuleReader reader(given);
    std::vector<Section> sections;
    for (const std::string& name : given.tables_in("rules")) {
        if (sections.size() == max_rules)
            reader.refuse("rules." + name, fmt::format("there can be at most {} rules", max_rules));
        sections.push_back(reader.read(schema, name));
    }
    return sections;
}

std::string_view function_of(std::string_view script) {
    constexpr std::string_view opening = "# def ";
    const std::size_t end = script.find_first_of("(\n");
    if (!script.starts_with(opening) || end == std::string_view::npos || script[end] != '(')
        return {};
    return script.substr(opening.size(), end - opening.size());
}

std::string script_remark(const Entries::Entry& script, const std::string& path, int line,
                          int column, const std::string& cause) {
    std::string file = script.origin;
    const std::optional<int> first_column = take_number(file);
    const std::optional<int> first_line = take_number(file);
    const bool is_in_file = first_column && first_line;
    std::string text =
        fmt::format("{}: {}: ",
                    is_in_file ? fmt::format("{}:{}:{}", file, *first_line + line - 1,
                                             line == 1 ? *first_column + column - 1 : column)
                               : script.origin,
                    path);
    if (const std::string_view function = function_of(script.value.text()); !function.empty()) {
        text += fmt::format("line {}, column {} of {}(): ", line, column, function);
    } else if (!is_in_file) {
        text += fmt::format("line {}, column {}: ", line, column);
    }
    text += cause;
    const std::vector<std::string> lines = split(script.value.text(), '\n');
    if (line > std::ssize(lines) || lines[line - 1].size() > 200) return text;
    std::string shown = lines[line - 1];
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    return fmt::format("{}\n    {}\n    {}^", text, shown, std::string(column - 1, ' '));
}

}  // namespace throng
