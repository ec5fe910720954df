#include <cmath>
#include <numbers>

#include "throng/report/tracks/track_figures.h"

namespace throng::report {
namespace {

/// Beyond so many pairs, only some of a frame's individuals look around.
constexpr double max_pairs = 6e7;

void look_around(const TrackInfo& info, const TrackSample::Crowd& crowd, std::size_t own,
                 Surroundings& around) {
    const Point& heading = crowd.headings[own];
    const double level = std::hypot(heading[0], heading[1]);
    if (level == 0) return;
    // To the right and ahead, seen from above.
    const auto turned = [x = heading[0] / level, y = heading[1] / level](const Point& offset) {
        return std::array{offset[0] * y - offset[1] * x, offset[0] * x + offset[1] * y};
    };
    constexpr auto side = static_cast<double>(Surroundings::side);
    const double cells_a_unit = side / (2 * around.reach);
    double least = HUGE_VAL;
    std::array<double, 2> nearest{};
    for (std::size_t other = 0; other < crowd.positions.size(); ++other) {
        if (other == own) continue;
        const Point offset = offset_in(info, crowd.positions[own], crowd.positions[other]);
        const auto [right, ahead] = turned(offset);
        const double square = right * right + ahead * ahead + offset[2] * offset[2];
        if (square < least) {
            least = square;
            nearest = {right, ahead};
        }
        const double column = right * cells_a_unit + side / 2;
        const double row = ahead * cells_a_unit + side / 2;
        if (column >= 0 && column < side && row >= 0 && row < side &&
            std::abs(offset[2]) < around.reach / 3)
            ++around.cells[static_cast<std::size_t>(row) * Surroundings::side +
                           static_cast<std::size_t>(column)];
    }
    ++around.views;
    if (nearest == std::array<double, 2>{}) return;
    const double turn = std::atan2(nearest[0], nearest[1]) / (2 * std::numbers::pi) + 0.5;
    ++around
          .bearings[static_cast<std::size_t>(turn * Surroundings::sectors) % Surroundings::sectors];
}

}  // namespace

std::vector<Surroundings> surroundings_of(const TrackSets& sets) {
    double reach = 0;
    for (const TrackSet& set : sets) reach = std::fmax(reach, 3 * quantile(set.nearest, 0.5));
    std::vector<Surroundings> all;
    for (const TrackSet& set : sets) {
        Surroundings& around = all.emplace_back(Surroundings{reach > 0 ? reach : 1});
        around.cells.resize(Surroundings::side * Surroundings::side);
        around.bearings.resize(Surroundings::sectors);
        double pairs = 0;
        for (const TrackSample::Crowd& crowd : set.sample.crowds().items())
            pairs += std::pow(static_cast<double>(crowd.positions.size()), 2);
        const auto stride = static_cast<std::size_t>(pairs / max_pairs) + 1;
        std::size_t frame = 0;
        for (const TrackSample::Crowd& crowd : set.sample.crowds().items()) {
            if (crowd.positions.size() < 2) continue;
            for (std::size_t own = frame++ % stride; own < crowd.positions.size(); own += stride)
                look_around(set.measures.info, crowd, own, around);
        }
    }
    return all;
}

double share_in_line(const Surroundings& surroundings) {
    constexpr std::size_t eighth = Surroundings::sectors / 8;
    double in_line = 0;
    double all = 0;
    for (std::size_t sector = 0; sector < Surroundings::sectors; ++sector) {
        all += surroundings.bearings[sector];
        if ((sector + eighth) / (2 * eighth) % 2 == 0) in_line += surroundings.bearings[sector];
    }
    return all > 0 ? in_line / all : NAN;
}

}  // namespace throng::report
