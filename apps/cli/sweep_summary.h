#pragma once

#include <string>

#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep_context.h"

namespace throng::cli {

/// A few outcomes for a terminal: at each point of a small grid, and else over all runs.
std::string readable_sweep(const SweepContext& context, const Results& results);

}  // namespace throng::cli
