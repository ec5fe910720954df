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

/// Cheap operations take so many rows a turn. The last turn may pass the last row.
inline constexpr Word rows_a_turn = 4;

/// Of words that have all bits set or none.
THRONG_LANES Mask truth_of(Words bits) {
    return {hn::MaskFromVec(bits.raw)};
}

/// An operand over the rows of a register. With a stride of 0 it is the same in each, and stands in
/// memory for one turn.
struct Rows {
    THRONG_LANES Words words(Word row) const { return load(first + std::size_t{row} * stride); }
    THRONG_LANES Floats floats(Word row) const { return floats_of(words(row)); }
    THRONG_LANES Mask mask(Word row) const { return truth_of(words(row)); }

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
    return Words(hn::VecFromMask(WordTag(), holds.raw));
}

/// out[row] = value_of(row)
template <class ValueOf>
THRONG_LANES void fill_rows(Word* out, Word rows, const ValueOf& value_of) {
    _Pragma("GCC unroll 2") for (Word row = 0; row < rows; ++row)
        store(out + std::size_t{row} * lane_count, bits_of_lanes(value_of(row)));
}

/// out = value_of(a, b, c), in whole turns.
template <class ValueOf>
THRONG_LANES void fill_turns(Word* out, Word rows, Rows a, Rows b, Rows c,
                             const ValueOf& value_of) {
    for (const Word* end = out + std::size_t{rows} * lane_count; out < end;
         out += std::size_t{rows_a_turn} * lane_count) {
        THRONG_UNROLLED
        for (std::size_t at = 0; at < std::size_t{rows_a_turn} * lane_count; at += lane_count) {
            const auto operand = [&](Rows one) THRONG_INLINE_LAMBDA {
                return floats_of(load(one.first + at));
            };
            store(out + at, bits_of_lanes(value_of(operand(a), operand(b), operand(c))));
        }
        a.first += std::size_t{rows_a_turn} * a.stride;
        b.first += std::size_t{rows_a_turn} * b.stride;
        c.first += std::size_t{rows_a_turn} * c.stride;
    }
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

#define THRONG_EACH_TURN(expression)                                                               \
    fill_turns(out, rows, first, second, third,                                                    \
               []([[maybe_unused]] Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] Floats c) \
                   THRONG_INLINE_LAMBDA { return expression; });                                   \
    break

THRONG_LANES void compute(script::Op op, Word* out, Word rows, Rows first, Rows second,
                          Rows third) {
    using script::Op;
    switch (op) {
            // clang-format off
        case Op::add: THRONG_EACH_TURN(a + b);
        case Op::subtract: THRONG_EACH_TURN(a - b);
        case Op::multiply: THRONG_EACH_TURN(a * b);
        case Op::divide: THRONG_EACH_TURN(a / b);
        case Op::minimum: THRONG_EACH_TURN(select(b < a, b, a));
        case Op::maximum: THRONG_EACH_TURN(select(a < b, b, a));
        case Op::sqrt: THRONG_EACH_TURN(sqrt(a));
        case Op::less: THRONG_EACH_TURN(a < b);
        case Op::less_equal: THRONG_EACH_TURN(a <= b);
        case Op::equal: THRONG_EACH_TURN(equal(a, b));
        case Op::bit_and: THRONG_EACH_TURN(words_of(a) & words_of(b));
        case Op::bit_or: THRONG_EACH_TURN(words_of(a) | words_of(b));
        case Op::bit_xor: THRONG_EACH_TURN(words_of(a) ^ words_of(b));
        case Op::select: THRONG_EACH_TURN(select(truth_of(words_of(a)), b, c));
        case Op::same: THRONG_EACH_TURN(equal(words_of(a), words_of(b)));
        case Op::below: THRONG_EACH_TURN(below(words_of(a), words_of(b)));
        case Op::floor: THRONG_EACH_ROW(floor_of(first.floats(row)));
        case Op::exp: THRONG_EACH_ROW(exp_of(first.floats(row)));
        case Op::log: THRONG_EACH_ROW(log_of(first.floats(row)));
        case Op::sin: THRONG_EACH_ROW(wave_of(first.floats(row), 1));
        case Op::cos: THRONG_EACH_ROW(wave_of(first.floats(row), 0));
        case Op::atan2: THRONG_EACH_ROW(angle_of_lanes(first.floats(row), second.floats(row)));
        case Op::difference: THRONG_EACH_ROW(to_floats(first.words(row) - second.words(row)));
        case Op::to_index: THRONG_EACH_ROW(truncate(first.floats(row)));
        case Op::coordinate: THRONG_EACH_ROW(coordinate_of(first.words(row), second.floats(row)));
        case Op::mix: THRONG_EACH_ROW(mixed(first.words(row), second.words(row)));
        default: THRONG_EACH_TURN(a);
            // clang-format on
    }
}

THRONG_LANES_END

#endif
