#pragma once

#include "throng/experiment/experiment.h"
#include "throng/report/document.h"

namespace throng::report {

/// A report's question, command, and what was varied and held.
Document opening(const std::string& kind, const Experiment& experiment);

}  // namespace throng::report
