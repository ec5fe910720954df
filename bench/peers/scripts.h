#pragma once

#include "result.h"

namespace throng::bench {

/// The school as a script beside the built-in rule, Numba and Mesa; wolves and sheep beside Mesa;
/// and the time to compile a script.
void race_script_peers(Findings& findings, bool is_quick);

}  // namespace throng::bench
