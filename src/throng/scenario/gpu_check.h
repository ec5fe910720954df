#pragma once

#include "throng/simulation/simulation.h"

namespace throng {

/// The same model, but one that is started or loaded on a GPU first takes a step there and on the
/// processor, each on a copy, and is refused with an InputError if the bits differ.
ModelType with_gpu_check(ModelType model);

}  // namespace throng
