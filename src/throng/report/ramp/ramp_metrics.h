#pragma once

#include <cstddef>
#include <vector>

#include "throng/experiment/experiment.h"
#include "throng/experiment/ramp/ramp.h"

namespace throng::report {

/// What a ramp's table and report show, as places in `ramp.metrics`. A metric that never has a
/// value is among them only if the user asked for it.
std::vector<std::size_t> shown_metrics(const Experiment& experiment, const RampResults& ramp);

}  // namespace throng::report
