#pragma once

#include "throng/params/settings.h"

namespace throng::studio {

/// The protocol's ScriptNames. The scenario need not be able to start.
Value describe_script_names(const Settings& settings);

}  // namespace throng::studio
