#pragma once

#include "throng/agents/setup/model.h"

namespace throng {

/// The table `[fields]`.
Section fields_section();

/// Decides, from the scenario alone, how potentials are summed. It then gives each rule that has
/// one either Senses, or its fields in the model's grid. Throws InputError.
void plan_fields(const Settings& settings, Model& model);

}  // namespace throng
