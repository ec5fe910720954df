#pragma once

#include <limits>
#include <string>
#include <vector>

#include "throng/params/value.h"

namespace throng {

enum class Kind {
    number,
    count,  ///< a whole number, or "all" where the parameter allows it
    flag,
    choice,  ///< one of the parameter's words
    text,
    texts,    ///< a list of them
    species,  ///< a list of species names
    numbers,  ///< lists of numbers, nested as deep as the parameter says: a size, points, polygons
    path,
    paths,  ///< a list of them
    any,    ///< a value for another parameter, which decides what fits
};

/// The numbers that a parameter takes, both ends included unless `above` is set.
struct Range {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
    bool above = false;  ///< `low` itself is refused

    bool operator==(const Range&) const = default;
};

/// The one declaration of a parameter. Files, --set, edits and the reference all derive from it.
struct Parameter {
    std::string name;  ///< "*" stands for any name of the user's
    Kind kind = Kind::number;
    std::string unit;
    Range range;
    Value default_value;     ///< nothing: the parameter may stay unset, unless it is required
    std::string when_unset;  ///< what leaving it unset means, where there is no default value
    bool required = false;
    bool allows_all = false;  ///< Kind::count only
    /// The words of a choice. For species and numbers, words that are taken as well.
    std::vector<std::string> choices;
    int depth = 1;            ///< Kind::numbers only: 1 for [x, y], 2 for [[x, y], ...]
    bool allows_one = false;  ///< Kind::numbers only: one item may stand for a list of it
    std::string form;         ///< for numbers, paths and parts: how it is written, such as "[x, y]"
    bool live = true;         ///< an Edit may change it during a run
    std::string help;
    /// Kind::number only: it may also be a table of these, such as { bold = 1, timid = 0 }. A plain
    /// number stands for the parts that have no default. Only parts with the same `form` go
    /// together; those that have one make the number differ by agent (see distribution.h).
    std::vector<Parameter> parts;
    bool only_by_name = false;  ///< of a part: a plain number never stands for it
    /// Its text is in the script language. A number may then be given as text too, or as a file.
    bool holds_script = false;
    /// While it has its default, a short path that fits another parameter too means the other.
    bool gives_way = false;
};

/// The first of the parts that `value` gives; null if it is no table, or an empty one.
const Parameter* first_part(const Parameter& parameter, const Value& value);

/// Whether `value` is one of the parameter's forms that differ by agent.
bool differs_by_agent(const Parameter& parameter, const Value& value);

/// What one part of a parameter comes to, where the parameter is `whole`.
const Value& part_of(const Value& whole, const Parameter& part);

/// What the parameter takes, such as "a number from 0 to 1".
std::string describe_values(const Parameter& parameter);

/// `value` in the parameter's own form: 4.0 as a count becomes 4, one species a list of one.
/// A formula may stand for any number.
/// Throws InputError, without naming the parameter, if it does not fit.
Value checked(const Parameter& parameter, const Value& value);

struct Given {
    std::string path;
    Value value;  ///< nothing opens a table
    std::string origin;
};

/// The parameters of one table in a scenario.
struct Section {
    /// "" for the top level, "world", "species.*.school". A * stands for a name of the user's.
    std::string pattern;
    std::string help;
    /// An optional table exists only where a scenario writes it or sets one of its keys. Any
    /// other exists whenever the table around it does.
    bool optional = false;
    std::vector<Parameter> parameters;
    /// Of a built-in scripted rule: its declaration, which a scenario gets as it takes the rule up.
    std::vector<Given> implied;
};

/// Every table that a model knows, an outer table before those inside it.
using Schema = std::vector<Section>;

/// The top level that all models share: title, about, model, steps, seed and measure_every.
Section run_section();

/// Whether `value`, or one item of a list, is the path of a file for this parameter.
bool names_file(const Parameter& parameter, const Value& value);

/// Whether the value is text that starts with '='.
bool is_formula(const Value& value);

/// A *curve* is a parameter whose text is a formula of `curve_variable`. Settings gives that text
/// with the numbers of [vars] filled in.
inline constexpr std::string_view curve_variable = "r";
inline constexpr std::size_t max_curve_bytes = 1000;
Parameter curve_parameter(const std::string& name, const std::string& help);
bool is_curve(const Parameter& parameter);

}  // namespace throng
