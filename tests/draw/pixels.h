#pragma once

#include <algorithm>

#include "throng/draw/picture.h"

namespace throng::test {

inline constexpr std::uint32_t paper = 0xFFFFFF;
inline constexpr std::uint32_t water = 0xE9F4F9;
inline constexpr std::uint32_t rock = 0xB9B2A6;

/// The pixels that pass a test: how many, and the box around them.
struct Patch {
    int count = 0;
    int left = 1 << 30;
    int top = 1 << 30;
    int right = -1;
    int bottom = -1;

    int width() const { return right - left + 1; }
    int height() const { return bottom - top + 1; }
    bool operator==(const Patch&) const = default;
};

template <class Test>
Patch patch(const Pixels& pixels, const Test& test, int last_row = 1 << 30) {
    Patch found;
    for (int row = 0; row < pixels.height && row <= last_row; ++row) {
        for (int column = 0; column < pixels.width; ++column) {
            if (!test(pixels.colors[row * pixels.width + column] & paper)) continue;
            found = {found.count + 1, std::min(found.left, column), std::min(found.top, row),
                     std::max(found.right, column), std::max(found.bottom, row)};
        }
    }
    return found;
}

/// A drawn frame. It finds the world by its water, and so knows nothing of the layout.
class Picture {
public:
    explicit Picture(const Frame& frame, const PictureOptions& options = {.width = 1000})
        : size_(frame.scenery.size), pixels_(draw_pixels(frame, options)) {
        Frame bare = frame;
        bare.scenery = {frame.scenery.dimensions, size_, frame.scenery.wraps, frame.scenery.round};
        for (SpeciesFrame& species : bare.species) {
            species.dead += species.ids.size();
            species.ids.clear();
            species.figure = Glyph::fish;
        }
        PictureOptions plain = options;
        plain.layer = nullptr;
        Pixels empty = draw_pixels(bare, plain);
        // The legend's fish have rims of water too, but only a few pixels of it in a row.
        const auto is_water = [](std::uint32_t color) { return (color & paper) == water; };
        for (auto run = empty.colors.begin(); run != empty.colors.end();) {
            const auto end = std::find_if_not(run, empty.colors.end(), is_water);
            if (end - run < 16) std::fill(run, end, paper);
            run = std::find_if(end, empty.colors.end(), is_water);
        }
        world_ = patch(empty, is_water);
    }

    const Pixels& pixels() const { return pixels_; }
    const Patch& world() const { return world_; }

    std::uint32_t at(double x, double y) const {
        const auto column = static_cast<int>(world_.left + x / size_[0] * world_.width());
        const auto row = static_cast<int>(world_.bottom + 1 - y / size_[1] * world_.height());
        return pixels_.colors.at(row * pixels_.width + column) & paper;
    }

    /// The pixels of the world that pass `test`.
    template <class Test>
    Patch find(const Test& test) const {
        return patch(pixels_, test, world_.bottom);
    }
    Patch find(std::uint32_t wanted) const {
        return find([=](std::uint32_t color) { return color == wanted; });
    }

private:
    Point size_;
    Pixels pixels_;
    Patch world_;
};

inline int red_of(std::uint32_t color) {
    return static_cast<int>(color >> 16U);
}
/// From 0 for black to 255 for white.
inline double lightness(std::uint32_t color) {
    return 0.3 * red_of(color) + 0.59 * (color >> 8U & 255U) + 0.11 * (color & 255U);
}
inline bool is_bluish(std::uint32_t color) {
    return static_cast<int>(color & 255U) - red_of(color) > 80;
}
inline bool is_reddish(std::uint32_t color) {
    return red_of(color) - static_cast<int>(color & 255U) > 80;
}

/// A lattice of `side` × `side` points in a square of the world.
inline std::vector<Point> lattice(int side, const Point& corner, double size) {
    std::vector<Point> points;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            points.push_back(
                {corner[0] + size * column / side, corner[1] + size * row / side, corner[2]});
    return points;
}

}  // namespace throng::test
