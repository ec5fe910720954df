#pragma once

#include <algorithm>
#include "throng/core/portable.h"

namespace throng {

/// A number that all agents of a species share, or of which each has its own.
struct ByAgent {
    static constexpr Word shared = 0xffffffff;

    constexpr ByAgent(float of_all = 0) : typical(of_all), largest(of_all < 0 ? -of_all : of_all) {}

    THRONG_ANYWHERE bool differs() const { return column != shared; }

    float typical;         ///< the shared number, or else the median
    float largest;         ///< no agent's is larger in magnitude
    Word column = shared;  ///< which of the numbers that differ in its table it is
};

/// An agent's mood is bold above this boldness, and else timid.
inline constexpr float bold_above = 0.5F;

/// A number that an agent's boldness sets between two ends.
struct ByMood {
    ByAgent bold;
    ByAgent timid;

    float largest() const { return std::max(bold.largest, timid.largest); }
};

}  // namespace throng
