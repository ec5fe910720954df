#include "throng/space/relief.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

constexpr Word most_blocks = 64;  // along a side
constexpr int most_rings = 12;

/// The index `by` away from `at` among `count`, across the seam or held at the edge.
Word beside(Word at, int by, Word count, bool wraps) {
    const std::int64_t to = std::int64_t{at} + by;
    return static_cast<Word>(wraps ? (to + count) % count
                                   : std::clamp<std::int64_t>(to, 0, count - 1));
}

/// A cell without data has the mean of its neighbors that have data, so that those who stand next
/// to it do not sink, and else the lowest height.
float height_or_filling(const Raster& heights, Word column, Word row, float lowest) {
    const auto at = [&](int x, int y) {
        return heights.values[std::size_t{beside(row, y, heights.height, false)} * heights.width +
                              beside(column, x, heights.width, false)];
    };
    if (!std::isnan(at(0, 0))) return at(0, 0);
    double sum = 0;
    int count = 0;
    for (int cell = 0; cell < 9; ++cell) {
        if (const float height = at(cell % 3 - 1, cell / 3 - 1); !std::isnan(height)) {
            sum += height;
            ++count;
        }
    }
    return count > 0 ? static_cast<float>(sum / count) : lowest;
}

std::vector<Word> bordered(const Raster& heights, bool wraps) {
    float lowest = INFINITY;
    for (const float height : heights.values) lowest = std::fmin(lowest, height);
    if (std::isinf(lowest)) lowest = 0;
    std::vector<Word> all;
    all.reserve(std::size_t{heights.width + 2} * (heights.height + 2));
    for (Word y = 0; y < heights.height + 2; ++y) {
        const Word row = heights.height - 1 - beside(y, -1, heights.height, wraps);
        for (Word x = 0; x < heights.width + 2; ++x) {
            const Word column = beside(x, -1, heights.width, wraps);
            all.push_back(bits_of(height_or_filling(heights, column, row, lowest) - lowest));
        }
    }
    return all;
}

/// How uneven some ground is at most, in meters from cell to cell. Each pair is along x and y.
struct Roughness {
    void add(const Roughness& other) {
        for (int axis = 0; axis < 2; ++axis) {
            rise[axis] = std::max(rise[axis], other.rise[axis]);
            fall[axis] = std::max(fall[axis], other.fall[axis]);
            crest[axis] = std::max(crest[axis], other.crest[axis]);
        }
        twist = std::max(twist, other.twist);
    }

    /// The longest chord that the ground cannot rise above by `headroom`, in the units of `cell`.
    double open_range(double headroom, const Point& cell) const {
        // Where slopes differ by at most s, that is L s / 4 at most.
        const double slopes = length(
            {(double{rise[0]} + fall[0]) / cell[0], (double{rise[1]} + fall[1]) / cell[1], 0});
        // Where the ground curves down by at most c, L² c / 8, and a little for the kinks.
        const double curve =
            std::max(crest[0] / (cell[0] * cell[0]), crest[1] / (cell[1] * cell[1])) +
            twist / (cell[0] * cell[1]);
        return std::max(
            4 * headroom / std::max(slopes, 1e-30),
            std::sqrt(std::max(8 * headroom - crest[0] - crest[1], 0.0) / std::max(curve, 1e-30)));
    }

    std::array<float, 2> rise{-INFINITY, -INFINITY};
    std::array<float, 2> fall{-INFINITY, -INFINITY};
    std::array<float, 2> crest{};  ///< by which the rise drops
    float twist = 0;
};

Roughness roughness_of_block(const Relief& relief, const std::vector<Word>& heights, Word column,
                             Word row, bool wraps) {
    const auto node = [&](int axis, Word block) {
        const Word blocks = relief.open.layout.cells[axis];
        return (2 * block * relief.cells[axis] + blocks) / (2 * blocks);
    };
    const auto at = [&](Word x, Word y) {
        const auto within = [&](Word index, Word cells) {
            return index > cells + 1 ? beside(cells - 1, 2, cells, wraps) + 1 : index;
        };
        return float_of(heights[std::size_t{within(y, relief.cells[1])} * (relief.cells[0] + 2) +
                                within(x, relief.cells[0])]);
    };
    Roughness all;
    for (Word y = node(1, row); y <= node(1, row + 1); ++y) {
        for (Word x = node(0, column); x <= node(0, column + 1); ++x) {
            for (const Word side : {0, 1}) {
                const float east = at(x + 1, y + side) - at(x, y + side);
                const float north = at(x + side, y + 1) - at(x + side, y);
                all.add({{east, north},
                         {-east, -north},
                         {east - (at(x + 2, y + side) - at(x + 1, y + side)),
                          north - (at(x + side, y + 2) - at(x + side, y + 1))},
                         std::abs(at(x + 1, y + 1) - at(x, y + 1) - (at(x + 1, y) - at(x, y)))});
            }
        }
    }
    return all;
}

/// Each block takes in its two neighbors along one axis.
std::vector<Roughness> widened(const std::vector<Roughness>& spans, const GridLayout& blocks,
                               int axis, bool wraps) {
    std::vector<Roughness> wider = spans;
    const Word width = blocks.cells[0];
    for (Word y = 0; y < blocks.cells[1]; ++y)
        for (Word x = 0; x < width; ++x)
            for (const int by : {-1, 1})
                wider[y * width + x].add(
                    spans[axis == 0 ? y * width + beside(x, by, width, wraps)
                                    : beside(y, by, blocks.cells[1], wraps) * width + x]);
    return wider;
}

std::vector<double> open_ranges(const World& world, const Relief& relief,
                                const std::vector<Word>& heights) {
    const GridLayout& blocks = relief.open.layout;
    std::vector<Roughness> spans;
    for (Word row = 0; row < blocks.cells[1]; ++row)
        for (Word column = 0; column < blocks.cells[0]; ++column)
            spans.push_back(roughness_of_block(relief, heights, column, row, world.wraps));

    const double side = std::min(world.size[0] / blocks.cells[0], world.size[1] / blocks.cells[1]);
    const Point cell{world.size[0] / relief.cells[0], world.size[1] / relief.cells[1], 0};
    std::vector<double> open(spans.size());
    for (int ring = 1; ring <= most_rings; ++ring) {
        spans = widened(widened(spans, blocks, 0, world.wraps), blocks, 1, world.wraps);
        for (std::size_t block = 0; block < spans.size(); ++block) {
            const double range = spans[block].open_range(relief.eye_height, cell);
            // The margin covers the rounding of kernels' floats.
            open[block] = std::max(open[block], 0.99 * std::min(ring * side, range));
        }
    }
    return open;
}

}  // namespace

std::vector<Word> measure_relief(const World& world, const Raster& heights, double eye_height,
                                 Relief& relief) {
    relief.cells = {heights.width, heights.height};
    relief.eye_height = static_cast<float>(eye_height);
    relief.open.layout = GridLayout::of_raster(world.wraps, std::min(heights.width, most_blocks),
                                               std::min(heights.height, most_blocks));
    std::vector<Word> words = bordered(heights, world.wraps);
    for (const double range : open_ranges(world, relief, words))
        words.push_back(bits_of(static_cast<float>(range)));
    return words;
}

}  // namespace throng
