#pragma once

#include "throng/space/sorted_points.h"

namespace throng {

/// Takes out the points on the host that `dropped` marks with a non-zero word, and leaves the grid
/// invalid. The rest keep their order only roughly, so that few of them need to move.
void thin_out(SortedPoints& points, const Word* dropped);

}  // namespace throng
