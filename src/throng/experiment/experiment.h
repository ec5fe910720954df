#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/params/settings.h"

namespace throng {

enum class Design { grid, lhs, sobol };

/// "grid", "lhs" or "sobol".
std::string name_of(Design design);

/// Both ends are included.
struct Span {
    double low = 0;
    double high = 0;
};

/// One thing that is varied.
struct Axis {
    /// The full path; where * stands for several, the path as typed; for cases, their own name.
    std::string name;
    std::string label;  ///< for figures; the name unless the experiment file gives one
    std::string unit;
    std::vector<std::string> paths;  ///< all the full paths that it sets

    /// The levels in the order given, with LOW:HIGH:COUNT written out; for cases, their names.
    /// Empty if there is a span.
    Value::List values;
    std::optional<Span> span;  ///< only in the designs lhs and sobol
    bool is_whole = false;     ///< a count, which gets whole numbers

    /// For cases: what each gives to each of `paths`; nothing where it leaves one alone.
    std::vector<Value::List> cases;

    /// Whether its values are all numbers, so that a figure can give it a scale.
    bool is_numeric() const;
};

/// What the runs are compared with: a line, a band or points. Its numbers are in steps and world
/// units, like those of the runs.
struct Reference {
    struct Point {
        double x = 0;
        double y = 0;
        double low = NAN;  ///< the ends of its bar, if it has one
        double high = NAN;
    };

    std::string label;
    std::string metric;  ///< as in Experiment::metrics, or a share such as "wins.red"
    // Each is a number, a formula of parameters, or nothing.
    Value value;
    Value low;
    Value high;
    std::vector<std::string> duel;  ///< the two species of `duel.wins` and `duel.survivors`
    std::string along;              ///< the path, as typed, that is the points' x
    std::vector<Point> points;
    std::string origin;
};

/// What a sweep or a ramp is asked to do, with its paths resolved. See request.h for how it is
/// made.
struct Experiment {
    std::string title;  ///< the scenario's, unless the experiment has its own
    std::string about;
    std::string scenario;  ///< a file or a built-in name, as the user gave it
    /// The scenario with --set, --steps and --seed applied. Replicate i uses its seed + i.
    Settings settings;
    std::vector<std::string> sets;  ///< those changes, each PATH=VALUE
    std::vector<Axis> axes;

    Design design = Design::grid;
    std::int64_t samples = 0;  ///< of lhs and sobol
    std::int64_t seeds = 1;
    bool series = false;  ///< keep each run's metrics over time

    /// What the report is about, as typed: "final.white.alive", "mean.fish.polarization",
    /// "events.broken", or a bare metric. Empty leaves the choice to the report.
    std::vector<std::string> metrics;
    std::vector<Reference> references;

    std::int64_t hold = 0;  ///< a ramp's steps at each value; 0 in a sweep

    /// The command line that asked for it, quoted for a shell.
    std::string command;
};

/// `experiment` with each input file's path, in its settings and its axes, as `change` makes it.
Experiment with_paths(Experiment experiment,
                      const std::function<std::string(const std::string&)>& change);

/// `word` in quotes, if a shell would not take it as it is.
std::string shell_word(const std::string& word);

/// A value for people: text without quotes, a number with the fewest digits that read back the
/// same, and all else as TOML.
std::string plain_text(const Value& value);

/// The same for one of an axis's `values`, in one line. A script of several lines is called by its
/// function's name if that is its own, and else by its place: "script 2".
std::string level_text(const Value::List& values, const Value& value);

}  // namespace throng
