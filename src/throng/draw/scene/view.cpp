#include "throng/draw/scene/view.h"

#include <algorithm>

namespace throng::draw {
namespace {

// The camera's axes: turned 22° about y, then raised 18°.
constexpr double turn_sin = 0.374607;
constexpr double turn_cos = 0.927184;
constexpr double rise_sin = 0.309017;
constexpr double rise_cos = 0.951057;
constexpr Point rightward{turn_cos, 0, -turn_sin};
constexpr Point upward{-turn_sin * rise_sin, rise_cos, -turn_cos * rise_sin};
constexpr Point eyeward{turn_sin * rise_cos, rise_sin, turn_cos * rise_cos};

double dot(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

}  // namespace

View::View(const Scenery& scenery, const Box& room, const std::optional<Region>& region)
    : flat_(scenery.dimensions == 2),
      is_zoomed_(region.has_value()),
      shown_(region.value_or(Region{{}, scenery.size})) {
    const Point half = moved({}, moved(shown_.high, shown_.low, -1), 0.5);
    const bool is_round = scenery.round && !is_zoomed_;
    center_ = moved(shown_.low, half);
    eye_distance_ = 4 * std::sqrt(dot(half, half));
    half_depth_ = is_round ? wall_radius(scenery) : dot(half, eyeward);
    Spot low;
    Spot high;
    if (is_round) {
        // In perspective, a sphere's outline is a little wider than its middle.
        const double sine = flat_ ? 0 : half_depth_ / eye_distance_;
        const double radius = half_depth_ / std::sqrt(1 - sine * sine);
        low = {-radius, -radius};
        high = {radius, radius};
    } else {
        for (unsigned index = 0; index < 8; ++index) {
            const Spot spot = project(corner(index)).spot;
            low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
            high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
        }
    }
    scale_ = std::min(room.width / (high.x - low.x), room.height / (high.y - low.y));
    const double width = (high.x - low.x) * scale_;
    const double height = (high.y - low.y) * scale_;
    bounds_ = {room.center().x - width / 2, room.center().y - height / 2, width, height};
    origin_ = {bounds_.left - low.x * scale_, bounds_.top - low.y * scale_};
}

Projected View::project(const Point& point) const {
    const Point offset = moved(point, center_, -1);
    if (flat_) return {{origin_.x + offset[0] * scale_, origin_.y - offset[1] * scale_}, scale_, 0};
    const double nearness = std::min(dot(offset, eyeward), 0.75 * eye_distance_);
    const double scale = scale_ * eye_distance_ / (eye_distance_ - nearness);
    return {{origin_.x + dot(offset, rightward) * scale, origin_.y - dot(offset, upward) * scale},
            scale,
            std::clamp(0.5 - nearness / (2 * half_depth_), 0.0, 1.0)};
}

Box flat_box(const Scenery& scenery, const View& view) {
    const Spot corner = view.project({0, scenery.size[1], 0}).spot;
    return {corner.x, corner.y, scenery.size[0] * view.scale(), scenery.size[1] * view.scale()};
}

double wall_radius(const Scenery& scenery) {
    return *std::min_element(scenery.size.begin(), scenery.size.begin() + scenery.dimensions) / 2;
}

Point View::corner(unsigned index) const {
    Point point = shown_.low;
    for (unsigned axis = 0; axis < 3; ++axis)
        if ((index >> axis & 1U) != 0) point[axis] = shown_.high[axis];
    return point;
}

ShownCells::ShownCells(const Scenery& scenery, const View& view, std::size_t axis,
                       std::uint32_t cells)
    : first(static_cast<std::uint32_t>(view.shown().low[axis] / scenery.size[axis] * cells)),
      end(static_cast<std::uint32_t>(
          std::ceil(view.shown().high[axis] / scenery.size[axis] * cells))) {}

std::vector<Point> seam_offsets(const Scenery& scenery, const Point& center, double radius) {
    std::vector<Point> offsets{Point{}};
    if (!scenery.wraps) return offsets;
    for (int axis = 0; axis < scenery.dimensions; ++axis) {
        const double size = scenery.size[axis];
        const double home = -std::floor(center[axis] / size) * size;
        const std::size_t count = offsets.size();
        for (std::size_t index = 0; index < count; ++index) {
            offsets[index][axis] = home;
            for (const double shift : {home - size, home + size}) {
                const double middle = center[axis] + shift;
                if (middle + radius <= 0 || middle - radius >= size) continue;
                offsets.push_back(offsets[index]);
                offsets.back()[axis] = shift;
            }
        }
    }
    return offsets;
}

}  // namespace throng::draw
