#include "throng/tracks/measure/neighbors.h"

namespace throng {
namespace {

NeighborMap empty_map(std::size_t side, double reach, bool has_sums) {
    return {side, reach, std::vector<double>(side * side),
            std::vector<double>(has_sums ? side * side : 0)};
}

/// The axes of an individual, seen from above.
struct OwnAxes {
    OwnAxes(const Point& direction, double sign) {
        const double size = length({direction[0], direction[1], 0});
        is_known = size > 0;
        if (!is_known) return;
        ahead = {direction[0] / size, direction[1] / size, 0};
        left = {-sign * ahead[1], sign * ahead[0], 0};
    }

    std::optional<std::size_t> cell_of(const NeighborMap& map, const Point& offset) const {
        const auto side = static_cast<double>(map.side);
        const double cells_a_unit = side / (2 * map.reach);
        const double column = side / 2 - dot(offset, left) * cells_a_unit;
        const double row = side / 2 + dot(offset, ahead) * cells_a_unit;
        if (!(is_known && column >= 0 && column < side && row >= 0 && row < side))
            return std::nullopt;
        return static_cast<std::size_t>(row) * map.side + static_cast<std::size_t>(column);
    }

    bool is_known = false;
    Point ahead{};
    Point left{};
};

void look_around(const NeighborSweep& sweep, const FrameMotion& motion, std::size_t own,
                 double sign, Surroundings& around) {
    const Mover& mover = motion.movers[own];
    const OwnAxes facing(mover.heading, sign);
    // Along either step alone, a tracker's jitter would look like braking or like speeding.
    const OwnAxes moving(plus(mover.velocity, mover.last_velocity), sign);
    const Point force = motion.acceleration(mover);
    const double reach = around.places.reach;
    around.views += facing.is_known ? 1 : 0;
    sweep.around(own, 1.5 * reach, [&](std::size_t /*other*/, const Point& offset) {
        if (std::abs(offset[1]) > 1.5 * reach || std::abs(offset[2]) >= reach / 3) return;
        if (const auto cell = facing.cell_of(around.places, offset)) ++around.places.counts[*cell];
        if (const auto cell = moving.cell_of(around.speeding, offset)) {
            ++around.speeding.counts[*cell];
            around.speeding.sums[*cell] += dot(force, moving.ahead);
            around.turning.sums[*cell] += dot(force, moving.left);
        }
    });
}

}  // namespace

void NeighborSweep::take(const FrameMotion& motion) {
    sorted_.clear();
    for (const Mover& mover : motion.movers) sorted_.push_back({mover.position, sorted_.size()});
    std::sort(sorted_.begin(), sorted_.end(), [](const Entry& a, const Entry& b) {
        return a.position[0] != b.position[0] ? a.position[0] < b.position[0] : a.index < b.index;
    });
    ranks_.resize(sorted_.size());
    for (std::size_t rank = 0; rank < sorted_.size(); ++rank) ranks_[sorted_[rank].index] = rank;
}

NeighborSweep::Neighbor NeighborSweep::nearest(std::size_t own) const {
    Neighbor best;
    double least = HUGE_VAL;
    around(own, best.distance, [&](std::size_t other, const Point& offset) {
        const double square = dot(offset, offset);
        if (square > least || (square == least && other > best.index)) return;
        least = square;
        best = {other, offset, std::sqrt(square)};
    });
    return best;
}

Surroundings surroundings_of(const TrackInfo& info, const std::vector<FrameMotion>& frames,
                             double reach) {
    Surroundings around{empty_map(31, reach, false), empty_map(15, reach, true),
                        empty_map(15, reach, true)};
    NeighborSweep sweep(info);
    for (const FrameMotion& motion : frames) {
        if (motion.movers.size() < 2) continue;
        sweep.take(motion);
        for (std::size_t own = 0; own < motion.movers.size(); own += focal_stride(motion))
            look_around(sweep, motion, own, left_sign(info), around);
    }
    around.turning.counts = around.speeding.counts;
    return around;
}

}  // namespace throng
