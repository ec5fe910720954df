#include <algorithm>
#include <array>
#include <cmath>

#include "throng/draw/picture.h"
#include "throng/report/document.h"
#include "throng/report/words.h"
#include "throng/simulation/battlefield.h"

namespace throng::report {
namespace {

constexpr int picture_width = 360;  // pixels
constexpr double least_bodies_across = 10;
constexpr double most_of_the_world = 0.6;

struct Stretch {
    double middle = 0;
    double length = 0;
};

/// The shortest that holds all agents along an axis. In a wrapped world it may cross the seam.
Stretch stretch_of(const Frame& frame, int axis) {
    constexpr int bins = 1024;
    const double width = frame.scenery.size[axis] / bins;
    std::array<bool, bins> is_taken{};
    for (const SpeciesFrame& species : frame.species)
        for (std::size_t i = axis; i < species.positions.size(); i += frame.scenery.dimensions)
            is_taken[std::clamp(static_cast<int>(species.positions[i] / width), 0, bins - 1)] =
                true;

    // It is all but the longest gap, which between walls must be the one around them.
    int gap = -1;
    int first = 0;
    for (int bin = 0, last = -1; bin < 2 * bins; ++bin) {
        if (!is_taken[bin % bins]) continue;
        const bool may_open = last >= 0 && (frame.scenery.wraps || (last < bins && bin >= bins));
        if (may_open && bin - last - 1 > gap) {
            gap = bin - last - 1;
            first = bin % bins;
        }
        last = bin;
    }
    const double length = (bins - gap) * width;
    return {first * width + length / 2, length};
}

}  // namespace

std::optional<Frame> close_up(const Frame& frame) {
    const Scenery& world = frame.scenery;
    if (frame.board || world.map || world.terrain || !world.discs.empty() ||
        !world.polygons.empty())
        return std::nullopt;
    double body = 0;
    for (const SpeciesFrame& species : frame.species)
        if (!species.ids.empty()) body = std::max(body, species.body_length);
    std::array<Stretch, 3> stretches{};
    double side = least_bodies_across * body;
    for (int axis = 0; axis < world.dimensions; ++axis) {
        stretches[axis] = stretch_of(frame, axis);
        side = std::max(side, 1.1 * stretches[axis].length + body);
    }
    for (int axis = 0; axis < world.dimensions; ++axis)
        if (side > most_of_the_world * world.size[axis]) return std::nullopt;

    Frame near = frame;
    near.scenery = {.dimensions = world.dimensions};  // it wraps, so that no wall is drawn
    std::fill_n(near.scenery.size.begin(), world.dimensions, side);
    for (SpeciesFrame& species : near.species) {
        for (std::size_t i = 0; i < species.positions.size(); ++i) {
            const std::size_t axis = i % world.dimensions;
            species.positions[i] =
                side / 2 +
                std::remainder(species.positions[i] - stretches[axis].middle, world.size[axis]);
        }
    }
    return near;
}

void draw_into(Picture& picture, const Frame& frame, const Conversion& length,
               const Battlefield* battlefield) {
    // A close-up moves only the living.
    const bool is_fight = battlefield != nullptr && battlefield->has_fire;
    const std::optional<Frame> near = is_fight ? std::nullopt : close_up(frame);
    picture.png = draw_thumbnail(near ? *near : frame, picture_width, battlefield);
    if (!near) return;
    picture.caption += " Close-up: " + number(length.factor * near->scenery.size[0], 2) + " of " +
                       number(length.factor * frame.scenery.size[0]) +
                       (length ? " m across." : " units across.");
}

}  // namespace throng::report
