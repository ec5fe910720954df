#include "throng/params/parameter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/script/formula.h"

namespace throng {
namespace {

std::string describe_range(const Range& range) {
    const bool has_low = std::isfinite(range.low);
    const bool has_high = std::isfinite(range.high);
    if (has_low && has_high) {
        return range.above ? fmt::format(" above {}, up to {}", range.low, range.high)
                           : fmt::format(" from {} to {}", range.low, range.high);
    }
    if (has_low) return fmt::format(" {} {}", range.above ? "above" : "of at least", range.low);
    return has_high ? fmt::format(" of at most {}", range.high) : "";
}

bool within(const Range& range, const Value& value) {
    if (!value.is_number() || !std::isfinite(value.number())) return false;
    const double number = value.number();
    return (range.above ? number > range.low : number >= range.low) && number <= range.high;
}

// Each of these returns nothing for a value that does not fit.

/// A formula stays as it is, to be checked again once it has become a number.
Value as_number(const Range& range, const Value& value) {
    if (!is_formula(value)) return within(range, value) ? Value(value.number()) : Value();
    const Formula throws_unless_well_formed(value.text());
    return value;
}

Value as_numbers(const Range& range, const Value& value, int depth) {
    if (depth == 0) return as_number(range, value);
    if (!value.is_list()) return {};
    Value::List items;
    for (const Value& item : value.list()) {
        items.push_back(as_numbers(range, item, depth - 1));
        if (items.back().is_none()) return {};
    }
    return items;
}

Value as_count(const Parameter& parameter, const Value& value) {
    if (parameter.allows_all && value == Value("all")) return value;
    if (is_formula(value)) return as_number(parameter.range, value);
    if (!within(parameter.range, value)) return {};
    if (value.is_whole()) return value;
    const double number = value.number();
    if (number != std::floor(number) || std::abs(number) > 0x1p53) return {};
    return static_cast<std::int64_t>(number);
}

Value as_curve(const Value& value) {
    if (within({}, value)) return to_toml(value);
    if (!value.is_text()) return {};
    if (value.text().size() > max_curve_bytes)
        throw InputError(fmt::format("the formula is longer than {} letters", max_curve_bytes));
    const Formula throws_unless_well_formed(value.text());
    return value;
}

Value fitted(const Parameter& parameter, const Value& value);

Value as_parts(const Parameter& parameter, const Value::Table& given) {
    const Parameter* first = first_part(parameter, given);
    Value::Table table;
    for (const Parameter& part : parameter.parts) {
        const Value* value = given.find(part.name);
        if (!value || part.form != first->form) continue;
        if (const Value fit = fitted(part, *value); !fit.is_none()) table.set(part.name, fit);
    }
    return table.keys.size() == given.keys.size() && !parameter.parts.empty() ? table : Value();
}

Value as_nested_numbers(const Parameter& parameter, const Value& value) {
    Value all = as_numbers(parameter.range, value, parameter.depth);
    if (!all.is_none() || !parameter.allows_one) return all;
    return as_numbers(parameter.range, Value::List{value}, parameter.depth);
}

std::string describe_forms(const Parameter& parameter) {
    std::vector<std::string> forms;
    for (const Parameter& part : parameter.parts)
        if (!part.form.empty() && (forms.empty() || forms.back() != part.form))
            forms.push_back(part.form);
    return (parameter.form.empty() || parameter.parts.empty() ? "" : ", or " + parameter.form) +
           (forms.empty() ? "" : ", or by agent " + join_words(forms, "or"));
}

Value as_paths(const Value& value) {
    const auto is_path = [](const Value& item) { return item.is_text() && !item.text().empty(); };
    const bool fits =
        value.is_list() && std::all_of(value.list().begin(), value.list().end(), is_path);
    return fits ? value : Value();
}

Value as_texts(const Value& value) {
    if (value.is_text()) return Value::List{value};
    if (!value.is_list()) return {};
    for (const Value& item : value.list())
        if (!item.is_text()) return {};
    return value;
}

Value fitted(const Parameter& parameter, const Value& value) {
    const auto& choices = parameter.choices;
    const auto value_if = [&](bool fits) { return fits ? value : Value(); };
    const bool is_choice =
        value.is_text() && std::count(choices.begin(), choices.end(), value.text()) > 0;
    switch (parameter.kind) {
        case Kind::number:
            if (parameter.holds_script && value.is_text()) return value;
            return value.is_table() ? as_parts(parameter, value.table())
                                    : as_number(parameter.range, value);
        case Kind::numbers:
            return is_choice ? value : as_nested_numbers(parameter, value);
        case Kind::paths:
            return as_paths(value);
        case Kind::count:
            return as_count(parameter, value);
        case Kind::species:
        case Kind::texts:
            return as_texts(value);
        case Kind::any:
            return value;
        case Kind::flag:
            return value_if(value.is_flag());
        case Kind::choice:
            return value_if(is_choice);
        case Kind::text:
            return is_curve(parameter) ? as_curve(value) : value_if(value.is_text());
        case Kind::path:
            return value_if(value.is_text() && !value.text().empty());
    }
    return {};
}

}  // namespace

const Parameter* first_part(const Parameter& parameter, const Value& value) {
    if (!value.is_table()) return nullptr;
    for (const Parameter& part : parameter.parts)
        if (value.table().find(part.name)) return &part;
    return nullptr;
}

bool differs_by_agent(const Parameter& parameter, const Value& value) {
    const Parameter* first = first_part(parameter, value);
    return first != nullptr && !first->form.empty();
}

const Value& part_of(const Value& whole, const Parameter& part) {
    const Value* value = part.default_value.is_none() && !part.only_by_name ? &whole : nullptr;
    if (whole.is_table()) value = whole.table().find(part.name);
    return value ? *value : part.default_value;
}

std::string describe_values(const Parameter& parameter) {
    const std::string range = describe_range(parameter.range);
    std::vector<std::string> words;
    words.reserve(parameter.choices.size());
    for (const std::string& choice : parameter.choices) words.push_back(to_toml(choice));
    const std::string or_words = words.empty() ? "" : ", or " + join_words(words, "or");
    switch (parameter.kind) {
        case Kind::number:
            return "a number" + range + describe_forms(parameter);
        case Kind::count:
            return "a whole number" + range + (parameter.allows_all ? ", or \"all\"" : "");
        case Kind::any:
            return parameter.form.empty() ? "what that parameter takes" : parameter.form;
        case Kind::flag:
            return "true or false";
        case Kind::choice:
            return join_words(words, "or");
        case Kind::text:
            return is_curve(parameter) || (parameter.holds_script && !parameter.form.empty())
                       ? parameter.form
                       : "text in quotes";
        case Kind::texts:
            return "a list of texts in quotes";
        case Kind::species:
            return "a list of species names" + or_words;
        case Kind::numbers:
            return parameter.form + (range.empty() ? "" : ", with numbers" + range) + or_words;
        case Kind::paths:
            return "the paths of files, as " + parameter.form;
        case Kind::path:
            return "the path of a file";
    }
    return "";
}

Value checked(const Parameter& parameter, const Value& value) {
    Value result = fitted(parameter, value);
    if (!result.is_none()) return result;
    std::string shown = value.is_none() ? "nothing" : to_toml(value);
    if (shown.size() > 80) {
        std::size_t cut = 76;
        while ((static_cast<unsigned char>(shown[cut]) & 0xc0U) == 0x80U) --cut;  // whole letters
        shown = shown.substr(0, cut) + " ...";
    }
    const bool is_sum = (parameter.kind == Kind::number || parameter.kind == Kind::count) &&
                        value.is_text() && value.text().find_first_of("+*/^(") != std::string::npos;
    throw InputError(fmt::format("expected {}, not {}{}", describe_values(parameter), shown,
                                 is_sum ? "; a formula starts with '='" : ""));
}

Section run_section() {
    return {.pattern = "",
            .help = "What the scenario is, and how long it runs.",
            .parameters = {
                {.name = "title",
                 .kind = Kind::text,
                 .default_value = "",
                 .help = "The heading of lists and pictures."},
                {.name = "about",
                 .kind = Kind::text,
                 .default_value = "",
                 .help = "What to watch, and what to try."},
                {.name = "model",
                 .kind = Kind::text,
                 .default_value = "agents",
                 .live = false,
                 .help = "The model that runs the scenario."},
                {.name = "steps",
                 .kind = Kind::count,
                 .unit = "steps",
                 .range = {0, 2e9},
                 .default_value = 1000,
                 .help = "The step at which a run stops."},
                {.name = "seed",
                 .kind = Kind::count,
                 .range = {.low = 0},
                 .default_value = 1,
                 .live = false,
                 .help = "Decides every random draw: the same seed gives the same run."},
                {.name = "measure_every",
                 .kind = Kind::count,
                 .unit = "steps",
                 .range = {0, 2e9},
                 .default_value = 10,
                 .help = "Steps between rows of metrics; 0 measures only the start and the end."},
            }};
}

constexpr std::string_view curve_form = "a formula of r in quotes";

Parameter curve_parameter(const std::string& name, const std::string& help) {
    return {.name = name,
            .kind = Kind::text,
            .default_value = "0",
            .form = std::string(curve_form),
            .help = help};
}

bool is_curve(const Parameter& parameter) {
    return parameter.kind == Kind::text && parameter.form == curve_form;
}

bool names_file(const Parameter& parameter, const Value& value) {
    if (!value.is_text() || value.text().empty()) return false;
    if (parameter.kind == Kind::path || parameter.kind == Kind::paths) return true;
    if (parameter.kind != Kind::number || !parameter.holds_script) return false;
    // A file's name ends in a dot and a word, and a formula at most in .x, .y or .z.
    const std::string ending = lowercase(value.text().substr(value.text().rfind('.') + 1));
    return ending.size() < value.text().size() && ending.size() > 1 &&
           ending.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

bool is_formula(const Value& value) {
    return value.is_text() && value.text().starts_with('=');
}

}  // namespace throng
