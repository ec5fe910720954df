#include "throng/tracks/measure/tank.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/space/world.h"
#include "throng/tracks/measure/even_sample.h"

namespace throng {
namespace {

using Places = std::vector<Point>;

Places places_of(TrackSource& tracks) {
    EvenSample<Places> sample(200'000);
    tracks.rewind();
    for (TrackFrame frame; tracks.next(frame);)
        if (!frame.positions.empty())
            sample.offer(frame.positions.size() + 1, [&] { return frame.positions; });
    tracks.rewind();
    Places places;
    for (const Places& positions : sample.items())
        for (const Point& position : positions) places.push_back({position[0], position[1], 0});
    return places;
}

/// A path has no holes. So of the outermost 0.5% along an axis or a diagonal, those beyond a hole
/// of 5% of the width are a tracker's slips.
void drop_strays(Places& places) {
    const auto few = static_cast<std::ptrdiff_t>(places.size() / 200);
    if (few == 0) return;
    std::vector<std::pair<Point, double>> limits;
    std::vector<double> along;
    for (const Point& axis : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
        for (const Point& outward : {axis, times(axis, -1)}) {
            along.clear();
            for (const Point& place : places) along.push_back(dot(place, outward));
            std::nth_element(along.begin(), along.begin() + few, along.end());
            const double far_side = along[static_cast<std::size_t>(few)];
            auto edge = along.end() - 1 - few;
            std::nth_element(along.begin(), edge, along.end());
            std::sort(edge, along.end());
            const double hole = 0.05 * (*edge - far_side);
            while (edge + 1 != along.end() && edge[1] - edge[0] <= hole) ++edge;
            limits.emplace_back(outward, *edge);
        }
    }
    std::erase_if(places, [&](const Point& place) {
        return std::any_of(limits.begin(), limits.end(), [&](const auto& limit) {
            return dot(place, limit.first) > limit.second;
        });
    });
}

/// Twice the triangle's area, positive if its corners go from x towards y.
double twist(const Point& a, const Point& b, const Point& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// By Andrew's monotone chain.
Places hull_of(Places places) {
    std::sort(places.begin(), places.end());
    Places hull;
    for (int side = 0; side < 2 && !places.empty(); ++side) {
        const std::size_t start = hull.size();
        for (const Point& place : places) {
            while (hull.size() >= start + 2 &&
                   twist(hull[hull.size() - 2], hull.back(), place) <= 0)
                hull.pop_back();
            hull.push_back(place);
        }
        hull.pop_back();
        std::reverse(places.begin(), places.end());
    }
    return hull;
}

Tank box_around(const Places& places) {
    Point low = places.front();
    Point high = low;
    for (const Point& place : places) {
        low = {std::min(low[0], place[0]), std::min(low[1], place[1])};
        high = {std::max(high[0], place[0]), std::max(high[1], place[1])};
    }
    return {Tank::Shape::box, times(plus(low, high), 0.5), times(minus(high, low), 0.5)};
}

Disc disc_through(const Point& a, const Point& b) {
    return {times(plus(a, b), 0.5), length(minus(a, b)) / 2};
}

Disc disc_through(const Point& a, const Point& b, const Point& c) {
    const Point u = minus(b, a);
    const Point v = minus(c, a);
    const Point offset =
        times({v[1] * dot(u, u) - u[1] * dot(v, v), u[0] * dot(v, v) - v[0] * dot(u, u)},
              0.5 / twist(a, b, c));
    return {plus(a, offset), length(offset)};
}

/// By Welzl's incremental method, which is quick unless the corners come in their order.
Tank circle_around(Places hull) {
    for (std::uint64_t i = 1; i < hull.size(); ++i)
        std::swap(hull[static_cast<std::size_t>(i)],
                  hull[static_cast<std::size_t>((i * 0x9e3779b97f4a7c15U >> 32U) % (i + 1))]);
    Disc disc{hull[0]};
    const auto holds = [&](std::size_t i) {
        return length(minus(hull[i], disc.center)) <= disc.radius * (1 + 1e-9);
    };
    for (std::size_t i = 1; i < hull.size(); ++i) {
        if (holds(i)) continue;
        disc = {hull[i]};
        for (std::size_t j = 0; j < i; ++j) {
            if (holds(j)) continue;
            disc = disc_through(hull[i], hull[j]);
            for (std::size_t k = 0; k < j; ++k)
                if (!holds(k)) disc = disc_through(hull[i], hull[j], hull[k]);
        }
    }
    return {Tank::Shape::round, disc.center, {disc.radius, disc.radius}};
}

std::optional<Tank> walls_of(const Scenery& world, double scale) {
    if (world.wraps || (world.round && world.dimensions == 3)) return std::nullopt;
    const Point middle{world.size[0] * scale / 2, world.size[1] * scale / 2};
    if (!world.round) return Tank{Tank::Shape::box, middle, middle};
    const double radius = std::min(middle[0], middle[1]);
    return Tank{Tank::Shape::round, middle, {radius, radius}};
}

/// Animals at the wall may seem to be a little beyond it. Far more means another unit or origin.
void check_holds(const Tank& tank, TrackSource& tracks, std::string_view option) {
    const Places places = places_of(tracks);
    const double slack = 0.05 * std::max(tank.half[0], tank.half[1]);
    const auto outside = std::count_if(places.begin(), places.end(), [&](const Point& place) {
        return tank.nearest_wall(place).gap < -slack;
    });
    const double share = static_cast<double>(outside) / static_cast<double>(places.size());
    if (!(share > 0.05)) return;
    const Tank box = box_around(places);
    const Point low = minus(box.center, box.half);
    const Point high = plus(box.center, box.half);
    throw InputError(fmt::format(
        "{}: {:.0f}% of the positions of {} lie outside this tank; in the unit of the results "
        "they have x from {:.5g} to {:.5g}, and y from {:.5g} to {:.5g}",
        option, 100 * share, tracks.info().name, low[0], high[0], low[1], high[1]));
}

}  // namespace

Tank::Wall Tank::nearest_wall(const Point& position) const {
    const Point out{position[0] - center[0], position[1] - center[1]};
    if (shape == Shape::round) return {half[0] - length(out), out};
    const std::size_t axis = half[1] - std::abs(out[1]) < half[0] - std::abs(out[0]) ? 1 : 0;
    Wall wall{half[axis] - std::abs(out[axis])};
    wall.outward[axis] = out[axis] < 0 ? -1 : 1;
    return wall;
}

double Tank::area() const {
    return (shape == Shape::round ? std::numbers::pi : 4) * half[0] * half[1];
}

const char* name_of(Tank::Shape shape) {
    return shape == Tank::Shape::round ? "round" : "box";
}

std::optional<FittedTank> fit_tank(TrackSource& tracks, std::optional<Tank::Shape> shape) {
    Places places = places_of(tracks);
    drop_strays(places);
    const Places hull = hull_of(std::move(places));
    double area = 0;
    for (std::size_t i = 2; i < hull.size(); ++i) area += twist(hull[0], hull[i - 1], hull[i]) / 2;
    if (!(area > 0)) return std::nullopt;
    const auto fitted = [&](const Tank& tank) { return FittedTank{tank, area / tank.area()}; };
    const FittedTank round = fitted(circle_around(hull));
    const FittedTank box = fitted(box_around(hull));
    if (shape) return shape == Tank::Shape::round ? round : box;
    return round.fill / round.least_fill() > box.fill / box.least_fill() ? round : box;
}

TankChoice parse_tank(std::string_view text, std::string_view option) {
    const std::size_t colon = text.find(':');
    const std::string word = lowercase(trimmed(text.substr(0, colon)));
    TankChoice choice{.is_wanted = word != "none"};
    for (const Tank::Shape shape : {Tank::Shape::round, Tank::Shape::box})
        if (word == name_of(shape)) choice.shape = shape;
    if (colon == std::string_view::npos && (choice.shape || word == "none" || word == "auto"))
        return choice;

    std::vector<double> n;
    for (const std::string& piece : split(text.substr(colon + 1), ','))
        n.push_back(read_plain_number(std::string(trimmed(piece))).value_or(NAN));
    Tank tank;
    if (choice.shape == Tank::Shape::round && n.size() == 3)
        tank = {Tank::Shape::round, {n[0], n[1]}, {n[2], n[2]}};
    if (choice.shape == Tank::Shape::box && n.size() == 4)
        tank = {Tank::Shape::box,
                {(n[0] + n[2]) / 2, (n[1] + n[3]) / 2},
                {std::abs(n[2] - n[0]) / 2, std::abs(n[3] - n[1]) / 2}};
    if (!(tank.half[0] > 0 && tank.half[1] > 0 && is_position(tank.center) &&
          is_position(tank.half)))
        throw InputError(
            fmt::format("{}: {} is no tank; expected auto, none, round, box, round:X,Y,RADIUS or "
                        "box:X0,Y0,X1,Y1, with a size above 0",
                        option, excerpt(text)));
    choice.given = tank;
    return choice;
}

std::optional<Tank> choose_tank(TrackSource& tracks, const TankChoice& choice,
                                std::string_view option) {
    const TrackInfo& info = tracks.info();
    if (!choice.is_wanted) return std::nullopt;
    if (choice.given) {
        check_holds(*choice.given, tracks, option);
        return choice.given;
    }
    if (info.world && !choice.shape) return walls_of(*info.world, info.scale);
    const std::optional<FittedTank> fitted = fit_tank(tracks, choice.shape);
    if (fitted && (choice.shape || fitted->is_outlined())) return fitted->tank;
    if (choice.shape)
        throw InputError(fmt::format(
            "{}: the positions of {} lie on one line, so no tank can be fitted; give its size",
            option, info.name));
    return std::nullopt;
}

}  // namespace throng
