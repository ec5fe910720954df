// A bit is a cell, and a number for each cell is a few words that hold its binary digits. A vector
// of words walks up the board, and keeps the sums of the last two rows in registers.

#include "throng/life/rules.h"

#include <algorithm>
#include <array>

#include "throng/fields/dispatch.h"

#define THRONG_KERNEL_FILE "throng/life/eight_neighbors.cpp"
#include "throng/core/lanes/each_target.h"

THRONG_LANES_BEGIN
namespace {

using Bits = Board::Bits;

/// A *total* is the sum over a cell's 3 × 3 square, itself included, plus this: from 0 to 18.
constexpr int total_offset = 9;
constexpr std::size_t total_digits = 5;

/// Bit by bit. Highway's IfVecThenElse picks whole bytes or lanes on some targets.
template <class V>
THRONG_LANES V pick(V is_first, V first, V second) {
    return hn::Xor(second, hn::And(is_first, hn::Xor(first, second)));
}

/// The same digit of many cells' numbers.
template <class D>
struct Digit {
    hn::Vec<D> bits;
};

/// From the lowest digit.
template <class D, std::size_t Digits>
using Number = std::array<Digit<D>, Digits>;

template <class D>
THRONG_LANES Number<D, 2> add(Digit<D> a, Digit<D> b) {
    return {{{hn::Xor(a.bits, b.bits)}, {hn::And(a.bits, b.bits)}}};
}

template <class D>
THRONG_LANES Number<D, 2> add(Digit<D> a, Digit<D> b, Digit<D> c) {
    const auto one = hn::Xor(a.bits, b.bits);
    return {{{hn::Xor(one, c.bits)}, {pick(one, c.bits, a.bits)}}};
}

template <class D>
struct Cells {
    hn::Vec<D> white;
    hn::Vec<D> black;
};

/// Some words of one row.
template <class D>
struct Stretch {
    Cells<D> cells;
    Number<D, 3> sum;  ///< of each cell and the two beside it, plus 3
};

/// Birth at 3 and survival at 2 and 3 leave four totals that matter.
struct ConwaysRule {
    template <class D>
    THRONG_LANES Cells<D> next(const Cells<D>& now, const Number<D, total_digits>& total) const {
        // The fifth digit is set only from 16 to 18, where the third is not.
        const auto one = total[0].bits;
        const auto two = total[1].bits;
        const auto eight = total[3].bits;
        const auto twelve_or_thirteen = hn::AndNot(two, hn::And(total[2].bits, eight));
        const auto five_or_six = hn::AndNot(eight, hn::And(total[2].bits, hn::Xor(one, two)));
        return {hn::And(twelve_or_thirteen, pick(one, now.white, hn::Not(now.black))),
                hn::And(five_or_six, pick(one, now.black, hn::Not(now.white)))};
    }
};

/// The totals that stand for some sums.
class Totals {
public:
    /// `sign` is +1 for white's sums and −1 for black's; `own` is the value of the cell itself.
    Totals(const life::Sums& sums, int sign, int own)
        : from_(digits_of(std::min(sign * sums.low, sign * sums.high) + own + total_offset)),
          past_(digits_of(std::max(sign * sums.low, sign * sums.high) + own + total_offset + 1)) {}

    template <class D>
    THRONG_LANES hn::Vec<D> hold(const Number<D, total_digits>& total) const {
        return hn::AndNot(reaches(total, past_), reaches(total, from_));
    }

private:
    using Bound = std::array<Bits, total_digits>;

    static Bound digits_of(int number) {
        Bound digits{};
        for (std::size_t digit = 0; digit < total_digits; ++digit)
            digits[digit] = (static_cast<unsigned>(number) >> digit & 1U) != 0 ? ~Bits{0} : 0;
        return digits;
    }

    /// The highest digit that differs decides.
    template <class D>
    static THRONG_LANES hn::Vec<D> reaches(const Number<D, total_digits>& total,
                                           const Bound& bound) {
        auto so_far = hn::Set(D(), ~Bits{0});
        THRONG_UNROLLED
        for (std::size_t digit = 0; digit < total_digits; ++digit) {
            const auto own = total[digit].bits;
            so_far = pick(hn::Xor(own, hn::Set(D(), bound[digit])), own, so_far);
        }
        return so_far;
    }

    Bound from_;
    Bound past_;
};

class AnyRule {
public:
    explicit AnyRule(const life::Rules& rules)
        : white_born_(rules.birth, 1, 0),
          black_born_(rules.birth, -1, 0),
          white_stays_(rules.survive, 1, 1),
          black_stays_(rules.survive, -1, -1),
          white_captures_(rules.birth, 1, -1),
          black_captures_(rules.birth, -1, 1),
          capture_(rules.capture) {}

    template <class D>
    THRONG_LANES Cells<D> next(const Cells<D>& now, const Number<D, total_digits>& total) const {
        const auto held = hn::Or(now.white, now.black);
        Cells<D> after{hn::Or(hn::AndNot(held, white_born_.hold(total)),
                              hn::And(now.white, white_stays_.hold(total))),
                       hn::Or(hn::AndNot(held, black_born_.hold(total)),
                              hn::And(now.black, black_stays_.hold(total)))};
        if (!capture_) return after;
        const auto captured = hn::Or(hn::And(now.black, white_captures_.hold(total)),
                                     hn::And(now.white, black_captures_.hold(total)));
        return {pick(captured, now.black, after.white), pick(captured, now.white, after.black)};
    }

private:
    Totals white_born_;
    Totals black_born_;
    Totals white_stays_;
    Totals black_stays_;
    Totals white_captures_;
    Totals black_captures_;
    bool capture_;
};

/// The same vector of words in every row.
template <class D>
class Strip {
public:
    THRONG_LANES Strip(const Board& board, bool wraps, std::size_t first_word)
        : first_word_(first_word),
          last_word_(board.words_a_row() - 1),
          last_bit_((board.width() - 1) % Board::word_bits),
          wraps_left_(wraps && first_word == 0),
          wraps_right_(wraps && first_word + hn::Lanes(D()) > last_word_) {
        const auto words = hn::Iota(D(), first_word);
        is_first_ = hn::VecFromMask(D(), hn::Eq(words, hn::Zero(D())));
        is_last_ = hn::VecFromMask(D(), hn::Eq(words, hn::Set(D(), last_word_)));
        cells_ = hn::Or(hn::Not(is_last_), hn::Set(D(), board.last_word_mask()));
    }

    THRONG_LANES Stretch<D> read(const Bits* white_row, const Bits* black_row) const {
        const Number<D, 2> white = count_threes(white_row);
        // Its complement is 3 minus the count.
        const Number<D, 2> black = count_threes(black_row);
        const Number<D, 2> ones = add<D>(white[0], {hn::Not(black[0].bits)});
        const Number<D, 2> twos = add<D>(white[1], {hn::Not(black[1].bits)}, ones[1]);
        return {{hn::LoadU(D(), white_row + first_word_), hn::LoadU(D(), black_row + first_word_)},
                {ones[0], twos[0], twos[1]}};
    }

    THRONG_LANES void write(hn::Vec<D> cells, Bits* row) const {
        hn::StoreU(hn::And(cells, cells_), D(), row + first_word_);
    }

private:
    /// Of each cell and the two beside it.
    THRONG_LANES Number<D, 2> count_threes(const Bits* row) const {
        const Bits* words = row + first_word_;
        const auto own = hn::LoadU(D(), words);
        auto left = hn::Or(hn::ShiftLeft<1>(own),
                           hn::AndNot(is_first_, hn::ShiftRight<63>(hn::LoadU(D(), words - 1))));
        auto right = hn::Or(hn::ShiftRight<1>(own),
                            hn::AndNot(is_last_, hn::ShiftLeft<63>(hn::LoadU(D(), words + 1))));
        if (wraps_left_)
            left = hn::OrAnd(left, is_first_, hn::Set(D(), row[last_word_] >> last_bit_));
        // This also sets bits past the width, which write() drops.
        if (wraps_right_) right = hn::OrAnd(right, is_last_, hn::Set(D(), row[0] << last_bit_));
        return add<D>({left}, {own}, {right});
    }

    hn::Vec<D> is_first_;
    hn::Vec<D> is_last_;
    hn::Vec<D> cells_;
    std::size_t first_word_;
    std::size_t last_word_;
    std::uint32_t last_bit_;
    bool wraps_left_;
    bool wraps_right_;
};

template <class D>
THRONG_LANES Number<D, total_digits> total_of(const Number<D, 3>& a, const Number<D, 3>& b,
                                              const Number<D, 3>& c) {
    const Number<D, 2> ones = add(a[0], b[0], c[0]);
    const Number<D, 2> twos = add(a[1], b[1], c[1]);
    const Number<D, 2> fours = add(a[2], b[2], c[2]);
    const Number<D, 2> second = add(twos[0], ones[1]);
    const Number<D, 2> third = add(fours[0], twos[1], second[1]);
    const Number<D, 2> fourth = add(fours[1], third[1]);
    return {ones[0], second[0], third[0], fourth[0], fourth[1]};
}

struct Band {
    const Board& before;
    Board& after;
    bool wraps;
    std::uint32_t bottom;
    std::uint32_t top;  ///< the row after its last
    bool fetches_ahead;
};

/// `y` may be one row past the board.
template <class D>
THRONG_LANES Stretch<D> read_beside(const Strip<D>& strip, const Band& band, std::int64_t y) {
    const std::int64_t height = band.before.height();
    if (!band.wraps && (y < 0 || y == height)) {
        const auto none = hn::Zero(D());
        return {{none, none}, {{{hn::Not(none)}, {hn::Not(none)}, {none}}}};
    }
    if (y < 0) y += height;
    const auto row = static_cast<std::uint32_t>(y == height ? 0 : y);
    return strip.read(band.before.row(life::white, row), band.before.row(life::black, row));
}

template <class D, class Rule>
void step_band(const Band& band, const Rule& rule) {
    const std::size_t stride = band.before.words_a_row();
    const std::size_t lanes = hn::Lanes(D());
    const std::size_t end = (band.top - band.bottom) * stride;
    const Bits* white = band.before.row(life::white, band.bottom);
    const Bits* black = band.before.row(life::black, band.bottom);
    Bits* next_white = band.after.row(life::white, band.bottom);
    Bits* next_black = band.after.row(life::black, band.bottom);
    // The processor does not foresee a walk by strips, so the next band is fetched in its order.
    const std::size_t last_ahead = (band.before.height() - band.bottom) * stride;
    std::size_t ahead = band.fetches_ahead ? end : last_ahead;
    for (std::size_t word = 0; word < stride; word += lanes) {
        // The last strip overlaps the one before it, so that no store reaches the next row.
        const Strip<D> strip(band.before, band.wraps, std::min(word, stride - lanes));
        Number<D, 3> below = read_beside(strip, band, std::int64_t{band.bottom} - 1).sum;
        Stretch<D> own = strip.read(white, black);
        for (std::size_t at = 0; at < end; at += stride) {
            if (ahead < last_ahead) {
                for (const Bits* plane : {white, black}) __builtin_prefetch(plane + ahead, 0, 2);
                for (Bits* plane : {next_white, next_black})
                    __builtin_prefetch(plane + ahead, 1, 2);
                ahead += lanes;
            }
            const Stretch<D> above = at + stride < end
                                         ? strip.read(white + at + stride, black + at + stride)
                                         : read_beside(strip, band, band.top);
            const Cells<D> next = rule.next(own.cells, total_of(below, own.sum, above.sum));
            strip.write(next.white, next_white + at);
            strip.write(next.black, next_black + at);
            below = own.sum;
            own = above;
        }
    }
}

template <class Rule>
void step_bands(const life::Rules& rules, const Board& before, Board& after, std::uint32_t bottom,
                std::uint32_t top, const Rule& rule) {
    using Widest = hn::ScalableTag<Bits>;
    // A board of up to 2048 × 2048 cells stays in the cache, and fetching would only cost time.
    const bool fetches_ahead = before.words_a_row() * before.height() > 65536;
    // A band's rows, and those fetched, stay in the cache from one strip to the next.
    const std::uint32_t band_height = fetches_ahead ? 16 : 32;
    for (; bottom < top; bottom += band_height) {
        const Band band{
            before, after, rules.wraps, bottom, std::min(bottom + band_height, top), fetches_ahead};
        if (before.words_a_row() >= hn::Lanes(Widest())) {
            step_band<Widest>(band, rule);
        } else {
            step_band<hn::CappedTag<Bits, 1>>(band, rule);
        }
    }
}

void step_rows(const life::Rules& rules, const Board& before, Board& after, std::uint32_t bottom,
               std::uint32_t top) {
    if (rules.birth == life::Sums{3, 3} && rules.survive == life::Sums{2, 3} && !rules.capture) {
        step_bands(rules, before, after, bottom, top, ConwaysRule());
    } else {
        step_bands(rules, before, after, bottom, top, AnyRule(rules));
    }
}

}  // namespace
THRONG_LANES_END

#if HWY_ONCE
namespace throng {

HWY_EXPORT(step_rows);

void life::step_eight_neighbors(const Device& device, const Rules& rules, const Board& before,
                                Board& after) {
    // With less work than this, waking a thread costs more than it saves.
    constexpr std::size_t words_a_task = 4096;
    const auto step = for_target_of(device, HWY_DISPATCH_TABLE(step_rows));
    device.workers().for_ranges(before.height(),
                                std::max<std::size_t>(words_a_task / before.words_a_row(), 32),
                                [&](std::size_t bottom, std::size_t top) {
                                    step(rules, before, after, static_cast<std::uint32_t>(bottom),
                                         static_cast<std::uint32_t>(top));
                                });
}

}  // namespace throng
#endif
