#pragma once

#include <string>
#include <vector>

#include "throng/report/sweep/outline.h"

namespace throng::report {

/// The share of wins for each side, and last that of the draws. Empty if there are no sides.
/// Throws InputError for a mistake in `[report.wins]`.
std::vector<Outcome> win_shares(const Experiment& experiment, const Measures& measures);

/// What those count as a win and as a draw.
std::string winning_words(const Experiment& experiment);

}  // namespace throng::report
