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

/// 2^x to within 4e-7 of itself, and exactly 1 at 0. Below −60 it stays at 2^−60, which keeps
/// products clear of slow subnormal numbers; `x` may be at most 120.
THRONG_LANES Floats power_of_two(Floats x) {
    // Adding 1.5 × 2²³ rounds to a whole number, and leaves that in the low bits.
    const Floats held = max(x, -60.0F);
    const Floats shifted = held + 0x1.8p23F;
    const Floats r = held - (shifted - 0x1.8p23F);
    const Floats high = 0.0555073375F + r * (0.00967151272F + r * 0.0013264726F);
    // NOLINTNEXTLINE(modernize-use-std-numbers): fitted, and only near ln 2
    const Floats series = 1.0F + r * (0.693146978F + r * (0.240222421F + r * high));
    return floats_of(words_of(series) + (words_of(shifted) << 23U));
}

/// What multiplies an exponent of e to make it one of 2.
inline constexpr float log2_of_e = std::numbers::log2e_v<float>;

THRONG_LANES_END

#endif
