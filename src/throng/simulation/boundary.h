#pragma once

#include <functional>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng {

/// A point of a region's outline.
struct BoundaryPoint {
    // Two points a trillionth of the box apart, one on each side.
    Point inside{};
    Point outside{};
    int kind = 0;
    bool follows_box = false;  ///< from here to the next point
};

/// A part of the box from the origin to `corner`, known only by asking.
struct Area {
    Point corner{};
    std::function<bool(const Point&)> contains;
    /// Sorts the outline's points, so that the places where the kind changes are found too.
    std::function<int(const BoundaryPoint&)> kind_of;
};

/// The closed outlines of `area`, to be filled by the even-odd rule. They are accurate to about
/// 1e-5 of the box, but miss a part that is narrower than a hundredth of it.
std::vector<std::vector<BoundaryPoint>> trace_boundary(const Area& area);

}  // namespace throng
