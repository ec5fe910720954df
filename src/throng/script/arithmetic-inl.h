// The arithmetic of programs, on rows of lanes. Each operation gives the same bits on every target,
// but for those of a NaN, which no program can tell apart or store.
//
// Included once for each SIMD target.
#if defined(THRONG_SCRIPT_ARITHMETIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SCRIPT_ARITHMETIC_INL_H
#undef THRONG_SCRIPT_ARITHMETIC_INL_H
#else
#define THRONG_SCRIPT_ARITHMETIC_INL_H
#endif

#include <cmath>
#include <numbers>

#include "throng/core/lanes/random-inl.h"
#include "throng/script/program.h"

THRONG_LANES_BEGIN

/// An operand over the rows of a register. With a stride of 0 it is the same in each.
struct Rows {
    THRONG_LANES Words words(Word row) const { return load(first + std::size_t{row} * stride); }
    THRONG_LANES Floats floats(Word row) const { return floats_of(words(row)); }
    THRONG_LANES Mask mask(Word row) const { return below(words(row), 0U); }

    Word* first;
    Word stride;
};

THRONG_LANES Words bits_of_lanes(Words value) {
    return value;
}
THRONG_LANES Words bits_of_lanes(Floats value) {
    return words_of(value);
}
THRONG_LANES Words bits_of_lanes(Mask holds) {
    return only(holds, Words(script::all_bits));
}

/// out[row] = value_of(row)
template <class ValueOf>
THRONG_LANES void fill_rows(Word* out, Word rows, const ValueOf& value_of) {
    _Pragma("GCC unroll 2") for (Word row = 0; row < rows; ++row)
        store(out + std::size_t{row} * lane_count, bits_of_lanes(value_of(row)));
}

THRONG_LANES Floats size_of(Floats x) {
    return floats_of(words_of(x) & 0x7fffffffU);
}

THRONG_LANES Floats floor_of(Floats x) {
    const Mask has_fraction = size_of(x) < 0x1p23F;
    const Floats whole = to_floats(truncate(only(has_fraction, x)));
    return select(has_fraction, whole - only(x < whole, Floats(1.0F)), x);
}

/// To within 2e-7 of itself; 0 below −87.
THRONG_LANES Floats exp_of(Floats x) {
    const Mask is_plain = x > -87.0F && x < 88.0F;
    const Floats held = only(is_plain, x);
    // Adding 1.5 × 2²³ rounds to a whole number, and leaves that in the low bits.
    const Floats shifted = held * std::numbers::log2e_v<float> + 0x1.8p23F;
    const Floats n = shifted - 0x1.8p23F;
    // NOLINTNEXTLINE(modernize-use-std-numbers): ln 2 in two parts, of which the first is short
    const Floats r = held - n * 0.693359375F + n * 2.12194440e-4F;
    Floats series = 1.0F / 5040;
    for (const float term : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
        series = series * r + term;
    const Floats result = floats_of(words_of(series) + (words_of(shifted) << 23U));
    return select(is_plain, result, only(!(x < 0.0F), x * INFINITY));
}

THRONG_LANES Floats log_of(Floats x) {
    const Mask is_tiny = x < 0x1p-126F;
    const Floats plain = logarithm(select(is_tiny, x * 0x1p24F, x)) -
                         only(is_tiny, Floats(24 * std::numbers::ln2_v<float>));
    const Floats otherwise =
        select(equal(x, 0.0F), Floats(-INFINITY), select(x < 0.0F, Floats(NAN), x));
    return select(x > 0.0F && x < INFINITY, plain, otherwise);
}

/// The cosine along axis 0, and the sine along axis 1.
THRONG_LANES Floats wave_of(Floats radians, int axis) {
    const Floats turns = radians * (0.5F * std::numbers::inv_pi_v<float>);
    const Floats near = on_circle(only(size_of(turns) < 0x1p20F, turns))[axis];
    return select(size_of(turns) < INFINITY, near, Floats(NAN));
}

THRONG_LANES Floats angle_of_lanes(Floats y, Floats x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const Mask is_steep = size_of(x) < size_of(y);
    const Floats longer = select(is_steep, size_of(y), size_of(x));
    const Floats shorter = select(is_steep, size_of(x), size_of(y));
    // atan t = π/4 + atan((t − 1) / (t + 1)) leaves a slope below tan(π/8) for the series.
    const Mask is_wide = shorter > longer * 0.41421356F;
    const Floats slope =
        only(!equal(longer + shorter, 0.0F), select(is_wide, shorter - longer, shorter) /
                                                 select(is_wide, shorter + longer, longer));
    Floats series = -1.0F / 15;
    for (const float term : {1.0F / 13, -1.0F / 11, 1.0F / 9, -1.0F / 7, 0.2F, -1.0F / 3, 1.0F})
        series = series * (slope * slope) + term;
    Floats angle = slope * series + only(is_wide, Floats(pi / 4));
    angle = select(is_steep, pi / 2 - angle, angle);
    angle = select(x < 0.0F, pi - angle, angle);
    return select(y < 0.0F, -angle, angle);
}

/// In two halves, so that it is rounded only once, and an agent that was put at 15 is at 15.
THRONG_LANES Floats coordinate_of(Words place, Floats unit) {
    return to_floats(place >> 16U) * (unit * 0x1p16F) + to_floats(place & 0xffffU) * unit;
}

/// One to one in `b`. The constants are those of MurmurHash3's finalizer.
THRONG_LANES Words mixed(Words a, Words b) {
    Words z = a * 0x9e3779b1U + b;
    z = (z ^ (z >> 16U)) * 0x85ebca6bU;
    z = (z ^ (z >> 13U)) * 0xc2b2ae35U;
    return z ^ (z >> 16U);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define THRONG_EACH_ROW(expression)                                                  \
    fill_rows(out, rows, [&](Word row) THRONG_INLINE_LAMBDA { return expression; }); \
    break

THRONG_LANES void compute(script::Op op, Word* out, Word rows, Rows a, Rows b, Rows c) {
    using script::Op;
    switch (op) {
            // clang-format off
        case Op::add: THRONG_EACH_ROW(a.floats(row) + b.floats(row));
        case Op::subtract: THRONG_EACH_ROW(a.floats(row) - b.floats(row));
        case Op::multiply: THRONG_EACH_ROW(a.floats(row) * b.floats(row));
        case Op::divide: THRONG_EACH_ROW(a.floats(row) / b.floats(row));
        case Op::minimum: THRONG_EACH_ROW(select(b.floats(row) < a.floats(row), b.words(row), a.words(row)));
        case Op::maximum: THRONG_EACH_ROW(select(a.floats(row) < b.floats(row), b.words(row), a.words(row)));
        case Op::sqrt: THRONG_EACH_ROW(sqrt(a.floats(row)));
        case Op::floor: THRONG_EACH_ROW(floor_of(a.floats(row)));
        case Op::exp: THRONG_EACH_ROW(exp_of(a.floats(row)));
        case Op::log: THRONG_EACH_ROW(log_of(a.floats(row)));
        case Op::sin: THRONG_EACH_ROW(wave_of(a.floats(row), 1));
        case Op::cos: THRONG_EACH_ROW(wave_of(a.floats(row), 0));
        case Op::atan2: THRONG_EACH_ROW(angle_of_lanes(a.floats(row), b.floats(row)));
        case Op::less: THRONG_EACH_ROW(a.floats(row) < b.floats(row));
        case Op::less_equal: THRONG_EACH_ROW(a.floats(row) <= b.floats(row));
        case Op::equal: THRONG_EACH_ROW(equal(a.floats(row), b.floats(row)));
        case Op::bit_and: THRONG_EACH_ROW(a.words(row) & b.words(row));
        case Op::bit_or: THRONG_EACH_ROW(a.words(row) | b.words(row));
        case Op::bit_xor: THRONG_EACH_ROW(a.words(row) ^ b.words(row));
        case Op::select: THRONG_EACH_ROW(select(a.mask(row), b.words(row), c.words(row)));
        case Op::same: THRONG_EACH_ROW(equal(a.words(row), b.words(row)));
        case Op::below: THRONG_EACH_ROW(below(a.words(row), b.words(row)));
        case Op::difference: THRONG_EACH_ROW(to_floats(a.words(row) - b.words(row)));
        case Op::to_index: THRONG_EACH_ROW(truncate(a.floats(row)));
        case Op::coordinate: THRONG_EACH_ROW(coordinate_of(a.words(row), b.floats(row)));
        case Op::mix: THRONG_EACH_ROW(mixed(a.words(row), b.words(row)));
        default: THRONG_EACH_ROW(a.words(row));
            // clang-format on
    }
}

THRONG_LANES_END

#endif
