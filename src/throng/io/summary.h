#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/io/scenario_file.h"

namespace throng {

inline constexpr int summary_format = 1;

/// The outcome of a run.
struct Summary {
    std::string model;
    std::int64_t seed = 0;
    std::int64_t steps = 0;
    bool interrupted = false;
    std::string error;  ///< that ended it; else empty
    ExecutionOptions execution;
    std::string field_method;
    std::vector<std::string> python_rules;  ///< the species that one has steered
    std::string hash;
    double step_seconds = 0;
    std::vector<Metric> final;
    std::vector<Metric> mean;
    std::vector<EventResult> events;
    std::optional<std::string> stopped_by;
    std::vector<std::pair<std::string, std::uint64_t>> dis;  ///< the counts of `throng dis`
};

/// For a run that advance() has returned from, on a machine that is resolved.
Summary summarize(const Run& run, const ExecutionOptions& execution);

/// The text of summary.json.
std::string to_json(const Summary& summary);

}  // namespace throng
