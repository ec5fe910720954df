#pragma once

#include <string>

#include "throng/experiment/experiment.h"
#include "throng/experiment/ramp/ramp.h"

namespace throng::cli {

/// A table of up against down: the means over the seeds, of the metrics that the report shows.
std::string readable_ramp(const Experiment& experiment, const RampResults& ramp);

}  // namespace throng::cli
