#pragma once

#include <cstdint>

namespace throng {

/// One side of a duel in which all are in range of all, and die one at a time.
struct Force {
    std::int64_t count = 0;
    double kill_rate = 0;  ///< of one shooter; in area fire, against each enemy
    bool fires_at_area = false;
};

/// What becomes of the first side. Both are NaN if nobody can kill.
struct DuelOutcome {
    double wins = 0;       ///< the chance that the other side is gone first
    double survivors = 0;  ///< their mean where it wins; NaN if it never does
};

/// The exact outcome of Lanchester's stochastic duel. The time grows with the product of the
/// counts.
DuelOutcome exact_duel(const Force& own, const Force& other);

}  // namespace throng
