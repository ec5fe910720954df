#pragma once

#include <string>

#include "throng/experiment/experiment.h"
#include "throng/experiment/ramp/ramp.h"
#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep_context.h"

namespace throng::cli {

/// A few outcomes for a terminal: at each point of a small grid, and else over all runs.
std::string readable_sweep(const SweepContext& context, const Results& results);

/// A table of up against down: the means over the seeds, of the metrics that the report shows.
std::string readable_ramp(const Experiment& experiment, const RampResults& ramp);

}  // namespace throng::cli
