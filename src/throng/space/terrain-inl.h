// How terrain slows a move.
//
// Included once for each SIMD target.
#if defined(THRONG_TERRAIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_TERRAIN_INL_H
#undef THRONG_TERRAIN_INL_H
#else
#define THRONG_TERRAIN_INL_H
#endif

#include "throng/core/lanes/exponential-inl.h"
#include "throng/space/search-inl.h"
#include "throng/space/surfaces.h"

THRONG_LANES_BEGIN

/// The share of its speed on the flat that a walker has along the unit vector `direction`: exactly
/// 1 on the flat, and at most 1.19 gently downhill. The surfaces must have terrain.
THRONG_LANES Floats walking_pace(const Surfaces& surfaces, const Places<2>& from,
                                 const Vector<2>& direction) {
    const Slopes& slopes = surfaces.slopes;
    const Vector<2> run{{direction[0] * slopes.stretch[0], direction[1] * slopes.stretch[1]}};
    const Floats rise = dot(read_vector<2>(slopes.rise, cell_of<2>(slopes.layout, from)), run);
    const Floats off_best = rise / sqrt(max(dot(run, run), 1e-30F)) - Slopes::best;
    return power_of_two((max(off_best, -off_best) + Slopes::best) * (-Slopes::decay * log2_of_e));
}

THRONG_LANES_END

#endif
