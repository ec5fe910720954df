#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "scenario_flags.h"
#include "throng/experiment/request.h"

namespace throng::cli {

/// The options that sweeps and ramps share.
struct ExperimentFlags {
    std::optional<std::string> source;  ///< a scenario or an experiment, by file or by name
    std::vector<std::string> vary;
    std::optional<std::int64_t> seeds;
    std::vector<std::string> metrics;
    std::optional<std::string> out;
    bool force = false;
    ScenarioFlags values;
};

/// Adds the positional argument, --vary, --seeds, --metric, --out, --force, --steps, --seed, --set,
/// --threads and --simd.
void add_experiment_flags(Command& command, ExperimentFlags& flags);

/// What the file asks for, with the flags on top. A command adds its own flags to this.
Request make_request(const ExperimentFlags& flags);

/// make_experiment() with this process's command line. Warnings go to standard error.
Experiment load_experiment(const Request& request);

/// Adds --row to a finished command. With it, `scenario` names a sweep; before the command acts,
/// that and `values` are changed to what starts the one run. Both must live as long as the action.
void add_row_flag(Command& command, std::optional<std::string>& scenario, ScenarioFlags& values);

}  // namespace throng::cli
