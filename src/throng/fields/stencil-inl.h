// Reading fields at the places of agents.
//
// Included once for each SIMD target.
#if defined(THRONG_STENCIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_STENCIL_INL_H
#undef THRONG_STENCIL_INL_H
#else
#define THRONG_STENCIL_INL_H
#endif

#include "throng/core/lanes/exponential-inl.h"
#include "throng/fields/lattice.h"
#include "throng/fields/transpose-inl.h"
#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN

/// A place along one axis: the node below it, and how far past that it lies in fixed point.
struct Between {
    Words node;
    Words fraction;
};

THRONG_LANES Between between_nodes(const Lattice& lattice, int axis, Words place) {
    const WideProduct product = multiply_wide(place * lattice.laps[axis], lattice.cells[axis]);
    return {product.high, product.low >> (32 - Lattice::fraction_bits)};
}

/// Where agents lie among the nodes. One serves all fields of a lattice.
struct Stencil {
    Places<2> node;
    Vector<2> fraction;
    Spread corner;  ///< where each lane's 4 × 4 nodes start in FieldView::values
};

/// Any bits make a place inside the lattice, so inactive lanes need no mask.
THRONG_LANES Stencil stencil_at(const Lattice& lattice, const Places<2>& places) {
    constexpr float step = 1.0F / (1U << Lattice::fraction_bits);
    const Between x = between_nodes(lattice, 0, places[0]);
    const Between y = between_nodes(lattice, 1, places[1]);
    return {{x.node, y.node},
            {{to_floats(x.fraction) * step, to_floats(y.fraction) * step}},
            spread(y.node * lattice.stride() + x.node)};
}

THRONG_LANES Floats blend(Floats low, Floats high, Floats fraction) {
    return low + (high - low) * fraction;
}

/// Bilinear, with the weights of FieldSet::spread.
THRONG_LANES Floats value_at(const FieldView& field, const Stencil& at) {
    const Word* middle = field.values + field.stride + 1;
    const Four low = read_fours(middle, at.corner);
    const Four high = read_fours(middle + field.stride, at.corner);
    return blend(blend(low[0], low[1], at.fraction[0]), blend(high[0], high[1], at.fraction[0]),
                 at.fraction[1]);
}

/// Per world unit: central differences, read with the same weights. An agent's own share cancels.
THRONG_LANES Vector<2> gradient_at(const FieldView& field, const Stencil& at) {
    const std::size_t stride = field.stride;
    const Floats x = at.fraction[0];
    const Floats y = at.fraction[1];
    const Four under = read_fours(field.values + 1, at.corner);
    const Four high = read_fours(field.values + 2 * stride, at.corner);
    const Floats across_high = blend(high[2] - high[0], high[3] - high[1], x);
    const Floats up_low = blend(high[1] - under[0], high[2] - under[1], x);
    const Four low = read_fours(field.values + stride, at.corner);
    const Four over = read_fours(field.values + 3 * stride + 1, at.corner);
    const Floats across_low = blend(low[2] - low[0], low[3] - low[1], x);
    const Floats up_high = blend(over[0] - low[1], over[1] - low[2], x);
    return {{blend(across_low, across_high, y) * field.per_slope[0],
             blend(up_low, up_high, y) * field.per_slope[1]}};
}

/// A Gaussian of height 1 along one axis, `nodes` away from its center.
THRONG_LANES Floats gaussian_along(const Lattice& lattice, int axis, float width, Floats nodes) {
    const float step = lattice.spacing[axis] / width;
    const Floats period = static_cast<float>(lattice.nodes[axis]);
    Floats away = max(nodes, -nodes);
    // The second fold is for a lattice of one node.
    for (int fold = 0; fold < 2; ++fold) away = min(away, max(period - away, away - period));
    const Floats widths = away * step;
    return power_of_two(widths * widths * (-0.5F * log2_of_e));
}

/// What an agent itself adds to value_at, for a Gaussian of height 1.
THRONG_LANES Floats own_value(const std::array<float, 2>& drop, const Stencil& at) {
    const Vector<2> along = by_axis<2>([&](int axis) THRONG_INLINE_LAMBDA {
        return 1.0F - at.fraction[axis] * (1.0F - at.fraction[axis]) * drop[axis];
    });
    return along[0] * along[1];
}

struct Ghost {
    Floats value;
    Vector<2> gradient;
};

/// What value_at and gradient_at at `now` get from one agent that was spread at an earlier place,
/// for a Gaussian of height 1.
THRONG_LANES Ghost ghost_at(const Lattice& lattice, float width, const Stencil& now,
                            const Stencil& spread_at) {
    Vector<2> value;
    Vector<2> slope;
    for (int axis = 0; axis < 2; ++axis) {
        const Floats apart = to_floats(now.node[axis] - spread_at.node[axis]);
        // The field at the four nodes around `now`.
        Four felt;
        Floats from_high = gaussian_along(lattice, axis, width, apart - 2.0F);
        for (int i = 0; i < 4; ++i) {
            const Floats from_low =
                gaussian_along(lattice, axis, width, apart + static_cast<float>(i - 1));
            felt[i] = blend(from_low, from_high, spread_at.fraction[axis]);
            from_high = from_low;
        }
        value[axis] = blend(felt[1], felt[2], now.fraction[axis]);
        slope[axis] = blend(felt[2] - felt[0], felt[3] - felt[1], now.fraction[axis]) *
                      (0.5F / lattice.spacing[axis]);
    }
    return {value[0] * value[1], {{slope[0] * value[1], value[0] * slope[1]}}};
}

THRONG_LANES_END

#endif
