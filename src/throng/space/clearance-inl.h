// The quick test that spares most agents the questions of surfaces.h.
//
// Included once for each SIMD target.
#if defined(THRONG_CLEARANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_CLEARANCE_INL_H
#undef THRONG_CLEARANCE_INL_H
#else
#define THRONG_CLEARANCE_INL_H
#endif

#include "throng/space/search-inl.h"
#include "throng/space/surfaces.h"

THRONG_LANES_BEGIN

/// No wall or obstacle is nearer than this, in world units. Surfaces must exist.
template <int D>
THRONG_LANES Floats clearance_at(const Surfaces& surfaces, const Places<D>& places) {
    return floats_of(gather(surfaces.clearance, cell_of<D>(surfaces.buckets, places)));
}

THRONG_LANES_END

#endif
