#pragma once

#include "throng/params/parameter.h"

namespace throng::dis {

/// Adds `[dis]`, and each species' source, force and entity type, to the schema of a model of
/// agents.
void add_parameters(Schema& schema);

}  // namespace throng::dis
