// Random draws in kernels, and the functions that shape them.
//
// Included once for each SIMD target.
#if defined(THRONG_RANDOM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RANDOM_INL_H
#undef THRONG_RANDOM_INL_H
#else
#define THRONG_RANDOM_INL_H
#endif

#include <numbers>

#include "throng/core/lanes/lanes-inl.h"
#include "throng/core/random.h"

THRONG_LANES_BEGIN

/// The same words as the scalar draw_words().
THRONG_LANES std::array<Words, 4> draw_lanes(const RandomKey& random_key, Purpose purpose, Words id,
                                             Words index) {
    std::array<Words, 4> counter{id, random_key.step, stream_word(random_key, purpose), index};
    auto key_0 = static_cast<Word>(random_key.seed);
    auto key_1 = static_cast<Word>(random_key.seed >> 32U);
    THRONG_UNROLLED
    for (int round = 0; round < philox::rounds; ++round) {
        const WideProduct a = multiply_wide(counter[0], philox::multiplier_0);
        const WideProduct b = multiply_wide(counter[2], philox::multiplier_1);
        counter[0] = b.high ^ (counter[1] ^ key_0);
        counter[1] = b.low;
        counter[2] = a.high ^ (counter[3] ^ key_1);
        counter[3] = a.low;
        key_0 += philox::key_step_0;
        key_1 += philox::key_step_1;
    }
    return counter;
}

/// Uniform in (−1, 1), and exactly symmetric.
THRONG_LANES Floats signed_fraction(Words random) {
    return (to_floats(random >> 8U) - 0x1p23F + 0.5F) * 0x1p-23F;
}

/// Set with the given chance: never at 0, and always at 1.
THRONG_LANES Mask happens(Words random, Floats chance) {
    return to_floats(random >> 8U) * 0x1p-24F < chance;
}

/// Uniform among the whole numbers below `count`.
THRONG_LANES Words index_below(Words random, Words count) {
    return multiply_wide(random, count).high;
}

/// To the nearest whole number, as a signed word; halves go away from zero.
THRONG_LANES Words nearest_whole(Floats value) {
    return truncate(value + floats_of((words_of(value) & 0x80000000U) | words_of(Floats(0.5F))));
}

/// (cos, sin) of an angle in turns, to within 2e-7.
THRONG_LANES Vector<2> on_circle(Floats turns) {
    const Words quarters = nearest_whole(turns * 4.0F);
    const Floats x = (turns - to_floats(quarters) * 0.25F) * 6.2831853F;
    const Floats x2 = x * x;
    const Floats cos =
        1.0F + x2 * (-0.5F + x2 * (1.0F / 24 + x2 * (-1.0F / 720 + x2 * (1.0F / 40320))));
    const Floats sin =
        x + x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880))));
    const Mask odd = equal(quarters & 1U, 1U);
    const Words sign = (quarters & 2U) << 30U;
    return {{floats_of(words_of(select(odd, -sin, cos)) ^ sign),
             floats_of(words_of(select(odd, cos, sin)) ^ sign)}};
}

/// The natural logarithm of a positive normal number.
THRONG_LANES Floats logarithm(Floats value) {
    // value = m × 2^e with m between √½ and √2, and ln m = 2 atanh((m − 1) / (m + 1)).
    constexpr Word root_half = 0x3f3504f3;
    const Words shifted = words_of(value) + (0x3f800000U - root_half);
    const Floats exponent = to_floats((shifted >> 23U) - 127U);
    const Floats m = floats_of((shifted & 0x007fffffU) + root_half);
    const Floats s = (m - 1.0F) / (m + 1.0F);
    const Floats s2 = s * s;
    return exponent * std::numbers::ln2_v<float> +
           s * (2.0F + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7 + s2 * (2.0F / 9)))));
}

/// Normal with mean 0 and deviation 1, by Box and Muller's method.
THRONG_LANES Floats standard_normal(Words first, Words second) {
    const Floats fraction = (to_floats(first >> 9U) + 0.5F) * 0x1p-23F;
    return sqrt(logarithm(fraction) * -2.0F) * on_circle(signed_fraction(second) * 0.5F)[0];
}

/// Uniform over all directions.
template <int D>
THRONG_LANES Vector<D> random_direction(Words first, Words second) {
    const Vector<2> around = on_circle(signed_fraction(first) * 0.5F);
    if constexpr (D == 2) {
        return around;
    } else {
        const Floats z = signed_fraction(second);
        const Floats radius = sqrt(1.0F - z * z);
        return {{around[0] * radius, around[1] * radius, z}};
    }
}

THRONG_LANES_END

#endif
