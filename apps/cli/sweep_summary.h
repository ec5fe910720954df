#pragma once

#include <string>

#include "throng/experiment/runner.h"
#include "throng/experiment/sweep/results.h"

namespace throng::cli {

/// A few outcomes for a terminal: at each point of a small grid, and else over all runs.
std::string readable_sweep(const Runner& runner, const Results& results);

}  // namespace throng::cli
