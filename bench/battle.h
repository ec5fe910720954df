#pragma once

namespace throng::bench {

/// The whole step of battle-bench.toml, beside NumPy and SciPy.
void race_battle();

void race_battle_on_gpu();

}  // namespace throng::bench
