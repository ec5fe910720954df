#pragma once

#include "result.h"

namespace throng::bench {

// With `is_quick`, each takes few agents, steps and rounds.

/// 100,000 fish beside two cell lists and two programs of molecular dynamics.
void race_school_peers(Findings& findings, bool is_quick);

/// The same with a million.
void race_million_peers(Findings& findings, bool is_quick);

/// A school that Mesa can finish.
void race_mesa_school(Findings& findings, bool is_quick);

/// The built-in `fish-school` as it is, beside Numba and Mesa.
void race_fish_school_peers(Findings& findings, bool is_quick);

/// The three common workloads of boids, beside Numba and Mesa.
void race_boids_peers(Findings& findings, bool is_quick);

}  // namespace throng::bench
