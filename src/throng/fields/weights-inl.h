// How an agent is shared among four nodes. Integers make the sums free of any order.
//
// Included once for each SIMD target.
#if defined(THRONG_WEIGHTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_WEIGHTS_INL_H
#undef THRONG_WEIGHTS_INL_H
#else
#define THRONG_WEIGHTS_INL_H
#endif

#include <cstdint>

#include "throng/fields/field_set.h"
#include "throng/fields/stencil-inl.h"

THRONG_LANES_BEGIN

/// An amount of 1 is 2 to this power.
inline constexpr Word weight_bits = 2 * Lattice::fraction_bits;

/// Signed weights for the lower left, lower right, upper left and upper right node.
THRONG_LANES std::array<Words, 4> weights_of(const Deposit& deposit, Word slot, Words right,
                                             Words up) {
    constexpr Word whole = 1U << Lattice::fraction_bits;
    const Words both = right * up;
    const Words lower_right = (right << Lattice::fraction_bits) - both;
    std::array<Words, 4> weights{((whole - up) << Lattice::fraction_bits) - lower_right,
                                 lower_right, (up << Lattice::fraction_bits) - both, both};
    if (deposit.amount) {
        const Floats amount = floats_of(load(deposit.amount + slot));
        for (Words& weight : weights) weight = truncate(to_floats(weight) * amount);
    }
    return weights;
}

/// A weight as a term of a 64-bit sum.
THRONG_LANES std::uint64_t widened(Word weight) {
    return static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(weight)});
}

/// The bits of a float, for a sum of fewer than 2³¹ agents. Two 32-bit conversions vectorize on
/// any processor, and one of 64 bits does not.
THRONG_LANES Word density_of(std::uint64_t sum) {
    constexpr Word one = 1U << weight_bits;
    const auto whole = static_cast<std::int32_t>(sum >> weight_bits);
    const auto part = static_cast<std::int32_t>(static_cast<Word>(sum) & (one - 1));
    return bits_of(static_cast<float>(whole) + static_cast<float>(part) * (1.0F / one));
}

THRONG_LANES_END

#endif
