#include "throng/life/gaussian.h"

#include <algorithm>
#include <cmath>

#include "throng/core/exponential.h"

namespace throng::life {
namespace {

using Axis = GaussianStepper::Axis;
using Axes = std::array<Axis, 2>;

/// At this many widths a Gaussian is below a float's rounding.
constexpr double widths_of_reach = 6;
constexpr double total_weight = 8;

double width_of(const Rules& rules) {
    return rules.gaussian_width.value_or(1);
}

Lattice wrapped_lattice(double columns, double rows) {
    return Lattice::of(World::of({.size = {columns, rows, 0}}), 1, 1);
}

/// A length that the transform can have.
Word nodes_from(Word least) {
    for (Word wanted = least;; ++wanted)
        if (const Word nodes = wrapped_lattice(wanted, 1).nodes[0]; nodes >= least) return nodes;
}

double weight_between(std::int64_t first, std::int64_t last, double width) {
    double sum = 0;
    for (std::int64_t offset = first; offset <= last; ++offset) {
        const double widths = static_cast<double>(offset) / width;
        sum += exponential(-0.5 * widths * widths);
    }
    return sum;
}

Axis axis_for(Word cells, const Rules& rules) {
    const double width = width_of(rules);
    const auto reach = static_cast<Word>(std::ceil(widths_of_reach * width));
    // The empty cells beyond a wall have their weights too, as they do among eight neighbors.
    if (!rules.wraps) {
        return {nodes_from(cells + std::min(reach, cells)), 0,
                weight_between(-std::int64_t{reach}, reach, width)};
    }
    const Word margin = nodes_from(cells) == cells ? 0 : std::min(reach, cells / 2);
    return {nodes_from(cells + 2 * margin), margin,
            weight_between(-std::int64_t{(cells - 1) / 2}, cells / 2, width)};
}

Axes axes_for(const Rules& rules) {
    return {axis_for(rules.width, rules), axis_for(rules.height, rules)};
}

float per_weight_of(const Axes& axes) {
    // On a wrapped board of one cell there are no others.
    const double others = axes[0].weight * axes[1].weight - 1;
    return others > 0 ? static_cast<float>(total_weight / others) : 0;
}

}  // namespace

GaussianStepper::GaussianStepper(Device& device, const Rules& rules)
    : device_(&device),
      axes_(axes_for(rules)),
      lattice_(wrapped_lattice(axes_[0].nodes, axes_[1].nodes)),
      sheet_(Sheet::of(lattice_)),
      per_weight_(per_weight_of(axes_)),
      density_(device, sheet_.words()),
      field_(device, sheet_.words()),
      largest_(device, 1),
      convolver_(device, {lattice_, 1, {{0, {{1, width_of(rules)}}}}},
                 {{density_.data()}, {field_.data() + sheet_.lead()}, largest_.data()},
                 rules.wraps ? Convolver::Periods{rules.width, rules.height} : lattice_.nodes) {}

double GaussianStepper::bytes_for(const Rules& rules) {
    const Axes axes = axes_for(rules);
    const Lattice lattice = wrapped_lattice(axes[0].nodes, axes[1].nodes);
    // Not by Sheet::words(), which a browser's 32 bits may not hold.
    const double rows = axes[1].nodes + 2.0 * Sheet::row_group;
    return 2 * sizeof(Word) * rows * lattice.stride() + Convolver::bytes_for(lattice, 1);
}

void GaussianStepper::spread_row(const Board& board, Word node_row) {
    const Word y = (node_row + board.height() - axes_[1].margin) % board.height();
    const Board::Bits* whites = board.row(white, y);
    const Board::Bits* blacks = board.row(black, y);
    const Word margin = axes_[0].margin;
    Word* cells = &density_[node_row * sheet_.stride + margin];
    for (Word x = 0; x < board.width(); ++x) {
        const auto bit = [&](const Board::Bits* row) {
            return static_cast<int>(row[x / Board::word_bits] >> x % Board::word_bits & 1U);
        };
        cells[x] = bits_of(static_cast<float>(bit(whites) - bit(blacks)));
    }
    std::copy_n(cells + board.width() - margin, margin, cells - margin);
    std::copy_n(cells, margin, cells + board.width());
}

void GaussianStepper::judge_row(const Rules& rules, const Board& before, Board& after,
                                Word y) const {
    // By the cell's value + 1 and the sum + 8.
    std::array<std::array<std::uint8_t, 17>, 3> outcomes{};
    constexpr std::array holders{black, Board::nobody, white};
    for (std::size_t own = 0; own < holders.size(); ++own)
        for (int sum = -8; sum <= 8; ++sum)
            outcomes[own][sum + 8] = static_cast<std::uint8_t>(rules.next(holders[own], sum));

    const std::size_t start = (y + axes_[1].margin) * sheet_.stride + axes_[0].margin;
    const Word* cells = &density_[start];
    const Word* field = &field_[sheet_.lead() + start];
    for (Word first = 0; first < before.width(); first += Board::word_bits) {
        Board::Bits whites = 0;
        Board::Bits blacks = 0;
        for (Word x = first; x < std::min(first + Board::word_bits, before.width()); ++x) {
            const float own = float_of(cells[x]);
            const float exact = (float_of(field[x]) - own) * per_weight_;
            // Halves go away from zero, which treats both colors alike.
            const int sum = std::clamp(static_cast<int>(exact + std::copysign(0.5F, exact)), -8, 8);
            const Board::Holder next = outcomes[static_cast<int>(own) + 1][sum + 8];
            whites |= static_cast<Board::Bits>(next == white) << (x - first);
            blacks |= static_cast<Board::Bits>(next == black) << (x - first);
        }
        after.row(white, y)[first / Board::word_bits] = whites;
        after.row(black, y)[first / Board::word_bits] = blacks;
    }
}

void GaussianStepper::step(const Rules& rules, const Board& before, Board& after) {
    constexpr std::size_t cells_a_task = 16384;
    const std::size_t grain = cells_a_task / before.width() + 1;
    const Workers& workers = device_->workers();
    workers.for_ranges(before.height() + 2 * axes_[1].margin, grain,
                       [&](std::size_t begin, std::size_t end) {
                           for (auto y = static_cast<Word>(begin); y < end; ++y)
                               spread_row(before, y);
                       });
    convolver_.run();
    workers.for_ranges(before.height(), grain, [&](std::size_t begin, std::size_t end) {
        for (auto y = static_cast<Word>(begin); y < end; ++y) judge_row(rules, before, after, y);
    });
}

}  // namespace throng::life
