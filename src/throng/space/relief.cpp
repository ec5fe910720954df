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

/// A cell without data hides nobody. It has the mean of its neighbors that have data, so that those
/// who stand next to it do not sink, and else the lowest height.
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

/// The least and the greatest rise from one cell to the next, along x and along y.
struct RiseSpan {
    void add(const RiseSpan& other) {
        for (int axis = 0; axis < 2; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }

    std::array<float, 2> low{INFINITY, INFINITY};
    std::array<float, 2> high{-INFINITY, -INFINITY};
};

RiseSpan rises_in_block(const Relief& relief, const std::vector<Word>& heights, Word column,
                        Word row) {
    const auto node = [&](int axis, Word block) {
        const Word blocks = relief.open.layout.cells[axis];
        return (2 * block * relief.cells[axis] + blocks) / (2 * blocks);
    };
    const std::size_t width = relief.cells[0] + 2;
    RiseSpan span;
    for (Word y = node(1, row); y <= node(1, row + 1); ++y) {
        for (Word x = node(0, column); x <= node(0, column + 1); ++x) {
            const Word* corner = &heights[y * width + x];
            const auto rise = [&](std::size_t from, std::size_t to) {
                return float_of(corner[to]) - float_of(corner[from]);
            };
            const std::array first{rise(0, 1), rise(0, width)};
            const std::array second{rise(width, width + 1), rise(1, width + 1)};
            span.add({first, first});
            span.add({second, second});
        }
    }
    return span;
}

/// Each block takes in its two neighbors along one axis.
std::vector<RiseSpan> widened(const std::vector<RiseSpan>& spans, const GridLayout& blocks,
                              int axis, bool wraps) {
    std::vector<RiseSpan> wider = spans;
    const Word width = blocks.cells[0];
    for (Word y = 0; y < blocks.cells[1]; ++y)
        for (Word x = 0; x < width; ++x)
            for (const int by : {-1, 1})
                wider[y * width + x].add(
                    spans[axis == 0 ? y * width + beside(x, by, width, wraps)
                                    : beside(y, by, blocks.cells[1], wraps) * width + x]);
    return wider;
}

/// Where slopes differ by at most s, the ground rises at most L s / 4 above a chord of length L.
std::vector<double> open_ranges(const World& world, const Relief& relief,
                                const std::vector<Word>& heights) {
    const GridLayout& blocks = relief.open.layout;
    std::vector<RiseSpan> spans;
    for (Word row = 0; row < blocks.cells[1]; ++row)
        for (Word column = 0; column < blocks.cells[0]; ++column)
            spans.push_back(rises_in_block(relief, heights, column, row));

    const double side = std::min(world.size[0] / blocks.cells[0], world.size[1] / blocks.cells[1]);
    std::vector<double> open(spans.size());
    for (int ring = 1; ring <= most_rings; ++ring) {
        spans = widened(widened(spans, blocks, 0, world.wraps), blocks, 1, world.wraps);
        for (std::size_t block = 0; block < spans.size(); ++block) {
            Point slopes{};
            for (int axis = 0; axis < 2; ++axis)
                slopes[axis] = (double{spans[block].high[axis]} - spans[block].low[axis]) *
                               relief.cells[axis] / world.size[axis];
            const double by_slope = 4 * relief.eye_height / std::max(length(slopes), 1e-30);
            // The margin covers the rounding of kernels' floats.
            open[block] = std::max(open[block], 0.99 * std::min(ring * side, by_slope));
        }
    }
    return open;
}

}  // namespace

std::vector<Word> measure_relief(const World& world, const Raster& heights, double eye_height,
                                 Relief& relief) {
    const Word fold = world.wraps ? 0 : 1;
    relief.cells = {heights.width, heights.height};
    relief.eye_height = static_cast<float>(eye_height);
    relief.open.layout = {
        {std::min(heights.width, most_blocks), std::min(heights.height, most_blocks), 1},
        {fold, fold, 0}};
    std::vector<Word> words = bordered(heights, world.wraps);
    for (const double range : open_ranges(world, relief, words))
        words.push_back(bits_of(static_cast<float>(range)));
    return words;
}

}  // namespace throng
