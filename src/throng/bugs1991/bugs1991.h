#pragma once

#include "throng/simulation/simulation.h"

namespace throng {

/// The program of T. L. Clarke's report IST-TR-91-17 as it is listed there, quirks included.
const ModelType& bugs_1991_model();

}  // namespace throng
