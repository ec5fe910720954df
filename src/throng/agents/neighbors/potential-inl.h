// What the rules that read potentials share: by pairs, a sensor; on a grid, each agent's own share.
//
// Included once for each SIMD target.
#if defined(THRONG_POTENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_POTENTIAL_INL_H
#undef THRONG_POTENTIAL_INL_H
#else
#define THRONG_POTENTIAL_INL_H
#endif

#include "throng/agents/neighbors/neighbors-inl.h"
#include "throng/core/lanes/exponential-inl.h"
#include "throng/fields/stencil-inl.h"

THRONG_LANES_BEGIN

/// A Gaussian of height 1, by squared distance.
struct PairGaussian {
    THRONG_LANES explicit PairGaussian(float width) : factor(-0.5F * log2_of_e / (width * width)) {}
    THRONG_LANES Floats operator()(Floats distance_squared) const {
        return power_of_two(distance_squared * factor);
    }

    float factor;
};

/// Adds every other agent within `reach` to `empty`.
template <int D, class Sum>
THRONG_LANES Sum sum_pairs(const Steering& steering, float reach, Batch batch, const Sum& empty) {
    return sum_neighbors(Sensor<D>(steering, Senses{{}, reach}, batch), empty).sum;
}

/// Where a batch lies on the grid, and what its agents themselves have added to the fields.
class GridReader {
public:
    THRONG_LANES GridReader(const Steering& steering, Batch batch)
        : at(stencil_at(steering.grid.lattice, read_places<2>(steering.position, batch))),
          steering_(steering),
          batch_(batch) {}

    /// For a potential of one Gaussian.
    THRONG_LANES Floats own_share(float width) const {
        if (!steering_.grid.include_own_species) return 0.0F;
        return is_stale() ? ghost(width).value : own_value(steering_.grid.drop, at);
    }

    /// Fresh fields have no slope from the agent that reads them.
    THRONG_LANES bool has_own_gradient() const {
        return steering_.grid.include_own_species && is_stale();
    }
    THRONG_LANES Vector<2> own_gradient(float width) const { return ghost(width).gradient; }

    /// With which it was spread.
    THRONG_LANES Vector<2> own_heading() const {
        if (!is_stale()) return read_vector<2>(steering_.heading, batch_);
        return only(was_spread(), read_vector<2>(steering_.grid.spread_facing, batch_));
    }

    Stencil at;

private:
    THRONG_LANES bool is_stale() const { return steering_.grid.spread_from[0] != nullptr; }
    THRONG_LANES Mask was_spread() const {
        return !equal(read(steering_.grid.spread_facing[0], batch_), added_since);
    }
    THRONG_LANES Ghost ghost(float width) const {
        const Lattice& lattice = steering_.grid.lattice;
        const Places<2> then = read_places<2>(steering_.grid.spread_from, batch_);
        const Ghost whole = ghost_at(lattice, width, at, stencil_at(lattice, then));
        return {only(was_spread(), whole.value), only(was_spread(), whole.gradient)};
    }

    const Steering& steering_;
    Batch batch_;
};

/// vector ÷ sqrt(size² + floor²): as if divided by `size`, but fading below the floor, and exactly
/// zero below a threshold. A grid's rounding errors grow with the crowd, so the threshold does, by
/// either method. `noise` bounds those errors, and is higher only around thousands at one spot.
template <int D>
THRONG_LANES Vector<D> softly_divided(const Steering& steering, const Vector<D>& vector,
                                      Floats size_squared, float floor, float noise = 0) {
    const float share = std::clamp(static_cast<float>(steering.sensed_count) / 800, 0.25F, 4.0F);
    const float threshold = std::max(floor * share, noise);
    const Floats above = max(size_squared - threshold * threshold, 0.0F);
    const Floats factor = above / (size_squared * sqrt(size_squared + floor * floor));
    return vector * only(above > 0.0F, factor);
}

THRONG_LANES_END

#endif
