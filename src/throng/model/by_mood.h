#pragma once

#include <algorithm>

namespace throng {

/// An agent's mood is bold above this boldness, and else timid.
inline constexpr float bold_above = 0.5F;

/// A number that an agent's boldness sets between two ends.
struct ByMood {
    float bold = 0;
    float timid = 0;

    float largest() const { return std::max({bold, -bold, timid, -timid}); }
};

}  // namespace throng
