// Fields for a dense crowd in a world that is too large for a grid: on a folded lattice, on which
// distant regions share nodes as long as no two of their agents come within reach there.
#pragma once

#include <optional>

#include "throng/agents/step/state.h"

namespace throng {

// Nanoseconds, as measured with AVX2. They are constants, so that the choice is the same
// everywhere.
inline constexpr double cost_of_pair = 0.7;
inline constexpr double cost_of_node = 1.5;  ///< in each transform
inline constexpr double cost_of_read = 4;

/// Of a grid that `method = "auto"` chooses.
inline constexpr double most_bytes_unasked = 2e9;

/// The smallest that serves the agents where they are; nothing if pairs are quicker.
std::optional<Lattice> folded_lattice(const Model& model, const FieldGrid& grid,
                                      const State& state);

}  // namespace throng
