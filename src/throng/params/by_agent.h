#pragma once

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

}  // namespace throng
