#pragma once

#include "throng/report/sweep/plates.h"

namespace throng::report {

/// What the runs show of an outcome, in plain words. It claims no effect that chance could give.
std::string answer_for(const Evidence& evidence, std::size_t outcome);

}  // namespace throng::report
