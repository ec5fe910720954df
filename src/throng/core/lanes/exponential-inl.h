// The exponential function in kernels.
//
// Included once for each SIMD target.
#if defined(THRONG_EXPONENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_EXPONENTIAL_INL_H
#undef THRONG_EXPONENTIAL_INL_H
#else
#define THRONG_EXPONENTIAL_INL_H
#endif

#include <numbers>

#include "throng/core/lanes/lanes-inl.h"

THRONG_LANES_BEGIN

/// 2^x to within 4e-7 of itself, and exactly 1 at 0, for x from −125 to 120. Several are computed
/// side by side, since one is a chain too long for a processor to look past.
template <std::size_t Count>
THRONG_LANES void raise_two_to(std::array<Floats, Count>& x) {
    // Adding 1.5 × 2²³ rounds to a whole number, and leaves that in the low bits.
    std::array<Floats, Count> shifted;
    std::array<Floats, Count> series;
    THRONG_UNROLLED
    for (std::size_t i = 0; i < Count; ++i) {
        shifted[i] = x[i] + 0x1.8p23F;
        x[i] = x[i] - (shifted[i] - 0x1.8p23F);
        series[i] = 0.0013264726F;
    }
    const auto add_term = [&](float coefficient) THRONG_INLINE_LAMBDA {
        THRONG_UNROLLED
        for (std::size_t i = 0; i < Count; ++i)
            series[i] = in_order(coefficient + x[i] * series[i]);
    };
    add_term(0.00967151272F);
    add_term(0.0555073375F);
    add_term(0.240222421F);
    add_term(0.693146978F);  // NOLINT(modernize-use-std-numbers): fitted, and only near ln 2
    add_term(1.0F);
    THRONG_UNROLLED
    for (std::size_t i = 0; i < Count; ++i)
        x[i] = floats_of(words_of(series[i]) + (words_of(shifted[i]) << 23U));
}

/// The same for one. Below −60 it stays at 2^−60, which keeps products clear of slow subnormal
/// numbers.
THRONG_LANES Floats power_of_two(Floats x) {
    std::array<Floats, 1> one{max(x, -60.0F)};
    raise_two_to(one);
    return one[0];
}

/// What multiplies an exponent of e to make it one of 2.
inline constexpr float log2_of_e = std::numbers::log2e_v<float>;

THRONG_LANES_END

#endif
