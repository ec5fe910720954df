#pragma once

#include <algorithm>

#include "throng/params/by_agent.h"

namespace throng {

/// An agent's mood is bold above this boldness, and else timid.
inline constexpr float bold_above = 0.5F;

/// A number that an agent's boldness sets between two ends.
struct ByMood {
    ByAgent bold;
    ByAgent timid;

    float largest() const { return std::max(bold.largest, timid.largest); }
};

}  // namespace throng
