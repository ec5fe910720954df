#pragma once

#include "throng/model/simulation.h"

namespace throng {

/// The model "agents": species whose rules steer them through one pipeline.
const ModelType& agents_model();

}  // namespace throng
