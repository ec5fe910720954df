#pragma once

#include "throng/core/device.h"
#include "throng/fields/lattice.h"

namespace throng {

/// Runs each function of the stencil at `now`.
struct ReadJob {
    enum Result { value, slope_x, slope_y, own, ghost, ghost_x, ghost_y, result_count };

    Word point_count;
    Lattice lattice;
    FieldView field;
    float width;
    std::array<float, 2> drop;
    std::array<const Word*, 2> now;
    std::array<const Word*, 2> before;
    std::array<Word*, result_count> results;

    THRONG_ANYWHERE Word count() const { return point_count; }
    static int dimensions() { return 2; }
};
void probe_field(Device& device, const ReadJob& job);

}  // namespace throng
