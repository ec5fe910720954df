#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "throng/experiment/experiment.h"
#include "throng/experiment/ramp/ramp.h"
#include "throng/experiment/run_result.h"
#include "throng/report/units.h"

namespace throng::report {

/// One number for each run.
struct Outcome {
    std::string name;       ///< for files: "final.white.alive"
    std::string label;      ///< for titles and sentences: "white.alive at the end"
    std::string brief;      ///< for an axis or a legend: "white.alive"
    std::string metric;     ///< the one that it is a value of; else empty
    bool is_share = false;  ///< each run gives 0 or 1
    Conversion conversion;
    /// Of RunResult::outcomes, and converted. NaN where it is undefined.
    std::function<double(const std::vector<double>&)> of;

    /// A value for a sentence: "37%", "205 s".
    std::string amount(double value) const;
};

/// What a section of the report is about.
struct Topic {
    enum class Kind {
        metric,
        event,   ///< whether it fired, at which step, and whether it is undecided
        wins,    ///< one for each side, and the draws
        states,  ///< one for each of group_states
    };

    Kind kind = Kind::metric;
    std::string heading;
    std::vector<std::size_t> outcomes;
};

struct Outline {
    std::vector<Outcome> outcomes;
    std::vector<Topic> topics;
};

/// The headings of what a report shows: the experiment's own list, else the scenario's plots, else
/// a few that suit the species. Throws InputError for a name that is not measured.
std::vector<std::string> chosen_headings(const Experiment& experiment, const Measures& measures);

/// " (text)", or nothing for none.
std::string in_brackets(const std::string& text);

/// Throws InputError for a name that is not measured, or a mistake in what winning is.
Outline make_outline(const Experiment& experiment, const Measures& measures);

/// What a ramp's table and report show, as places in `ramp.metrics`. A metric that never has a
/// value is among them only if the user asked for it.
std::vector<std::size_t> shown_metrics(const Experiment& experiment, const RampResults& ramp);

}  // namespace throng::report
