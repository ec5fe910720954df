#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/core/trig.h"
#include "throng/space/world.h"
#include "throng/tracks/rows/track_rows.h"

namespace throng {
namespace {

// WGS 84
constexpr double equator_radius = 6378137;
constexpr double squared_eccentricity = 0.00669437999014;

/// The ellipsoid's normal at a longitude and a latitude.
Point normal_at(const Point& degrees) {
    const CosSin longitude = cos_sin(degrees[0] / 360);
    const CosSin latitude = cos_sin(degrees[1] / 360);
    return {latitude.cos * longitude.cos, latitude.cos * longitude.sin, latitude.sin};
}

/// The Earth-centered place that has this normal.
Point place_with(const Point& normal) {
    const double radius =
        equator_radius / std::sqrt(1 - squared_eccentricity * normal[2] * normal[2]);
    return times({normal[0], normal[1], normal[2] * (1 - squared_eccentricity)}, radius);
}

/// It keeps angles, and so headings. PROJ is not used since the studio has to do without it, and
/// since the start of a run must not depend on a system's sine.
class Stereographic {
public:
    explicit Stereographic(const Point& middle)
        : up_(normal_at(middle)),
          east_(normal_at({middle[0] + 90, 0})),
          north_(normal_at({middle[0], middle[1] + 90})),
          origin_(place_with(up_)) {}

    /// East and north in meters, and then the factor by which lengths there are too long.
    Point operator()(const Point& degrees) const {
        const Point offset = minus(place_with(normal_at(degrees)), origin_);
        const double diameter = 2 * length(origin_);
        const double stretch = diameter / std::max(diameter + dot(offset, up_), 1.0);
        return {dot(offset, east_) * stretch, dot(offset, north_) * stretch, stretch};
    }

private:
    Point up_;
    Point east_;
    Point north_;
    Point origin_;
};

bool is_on_the_globe(const Point& at) {
    return std::abs(at[0]) <= 360 && std::abs(at[1]) <= 90;
}

bool is_zero_zero(const Point& at) {
    return at[0] == 0 && at[1] == 0;
}

/// In degrees, and rounded so that the order of the rows does not move it.
Point middle_of(TrackRows& rows, const TrackOptions& options) {
    Point sum{};
    std::uint64_t good = 0;
    LeftOutRows bad;
    rows.for_each(options, [&](const TrackRow& row) {
        if (!is_position(row.position)) return;
        if (!is_on_the_globe(row.position)) {
            bad.add(row);
            return;
        }
        ++good;
        if (!is_zero_zero(row.position)) sum = plus(sum, normal_at(row.position));
    });
    if (bad.count > good / 4)
        throw InputError(fmt::format(
            "{}: {} and {} are no longitude and latitude; expected decimal degrees, up to 360 and "
            "90. If they are lengths, name the columns x and y",
            rows.place_of(bad.first), bad.first.position[0], bad.first.position[1]));
    const auto degrees = [](double x, double y) {
        return std::round(angle_of(x, y) * 360e4) / 1e4;
    };
    return {degrees(sum[0], sum[1]), degrees(std::sqrt(sum[0] * sum[0] + sum[1] * sum[1]), sum[2])};
}

}  // namespace

void project_degrees(TrackRows& rows, const TrackOptions& options) {
    const Point middle = middle_of(rows, options);
    const Stereographic project(middle);
    // Receivers without a fix write 0, 0.
    const bool zero_is_gap = std::abs(middle[0]) > 2 || std::abs(middle[1]) > 2;
    RowSorter projected = rows.new_sorter();
    LeftOutRows impossible;
    double stretch = 1;
    rows.for_each(options, [&](TrackRow row) {
        Point& at = row.position;
        if (is_position(at) && (!is_on_the_globe(at) || (zero_is_gap && is_zero_zero(at)))) {
            impossible.add(row);
            at[0] = NAN;
        }
        if (is_position(at)) {
            const Point flat = project(at);
            stretch = std::max(stretch, flat[2]);
            at = {flat[0], flat[1], at[2]};
        }
        // A logger's other sensors have rows at times of their own.
        if (is_position(at) || !rows.seconds) projected.add(row);
    });
    rows.rows = std::move(projected);
    rows.warn_of(impossible, "with degrees that are 0, 0 or off the globe");
    rows.info.set_fact("Degrees",
                       fmt::format("on WGS 84, projected to meters east and north of longitude {}, "
                                   "latitude {} (stereographic)",
                                   middle[0], middle[1]));
    if (stretch > 1.01)
        rows.info.notes.push_back(fmt::format(
            "{}: the tracks cover so much of the Earth that the farthest lengths come out {:.0f}% "
            "too long on a flat map; measure one region at a time",
            rows.info.name, 100 * (stretch - 1)));
}

}  // namespace throng
