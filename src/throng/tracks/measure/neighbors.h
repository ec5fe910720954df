#pragma once

#include <algorithm>

#include "throng/tracks/measure/motion.h"

namespace throng {

/// Finds who is near whom in a frame, by walking along x. Unlike the engine's search it tells who
/// the neighbor is, and works in doubles.
class NeighborSweep {
public:
    explicit NeighborSweep(const TrackInfo& info) : period_(period_of(info)) {}

    void take(const FrameMotion& motion);

    /// Calls `visit(index, offset)` for all others within `reach` along x, which it may shorten.
    template <class Visit>
    void around(std::size_t own, const double& reach, const Visit& visit) const {
        const std::size_t count = sorted_.size();
        const std::size_t rank = ranks_[own];
        const Point& from = sorted_[rank].position;
        std::size_t left = count - 1;
        for (std::size_t other = rank + 1; left > 0; ++other, --left) {
            const Entry& entry = sorted_[other < count ? other : other - count];
            const double away = entry.position[0] - from[0] + (other < count ? 0 : period_[0]);
            if (away > reach || away == HUGE_VAL) break;
            visit(entry.index, offset_in(period_, from, entry.position));
        }
        for (std::size_t back = 1; left > 0; ++back, --left) {
            const Entry& entry = sorted_[back <= rank ? rank - back : count + rank - back];
            const double away = from[0] - entry.position[0] + (back <= rank ? 0 : period_[0]);
            if (away > reach || away == HUGE_VAL) break;
            visit(entry.index, offset_in(period_, from, entry.position));
        }
    }

    struct Neighbor {
        std::size_t index = 0;
        Point offset{};
        double distance = HUGE_VAL;  ///< infinite for one who is alone
    };
    /// Of several as near, the first.
    Neighbor nearest(std::size_t own) const;

private:
    struct Entry {
        Point position;
        std::size_t index;
    };

    Point period_;
    std::vector<Entry> sorted_;
    std::vector<std::size_t> ranks_;
};

/// In a huge frame only every so many individuals are observed.
inline std::size_t focal_stride(const FrameMotion& motion) {
    return motion.movers.size() / 5000 + 1;
}

/// A square around an individual that heads up, with its left on the left.
struct NeighborMap {
    std::size_t side = 0;
    double reach = 0;            ///< from the middle to an edge
    std::vector<double> counts;  ///< side × side, row by row from the bottom
    std::vector<double> sums;    ///< the same, of a force; empty in the map of places

    /// NaN for fewer than `least` counts.
    double mean(std::size_t cell, double least = 1) const {
        return counts[cell] >= least ? sums[cell] / counts[cell] : NAN;
    }
};

/// Where all others are, and how an individual's velocity changes while one is there (Katz et al.
/// 2011). In 3-D they are seen from above, with those within a third of the reach in height.
struct Surroundings {
    NeighborMap places;
    NeighborMap speeding;  ///< the acceleration along the mean of the steps before and after
    NeighborMap turning;   ///< that across it, to the left
    double views = 0;      ///< individuals that looked around for `places`
};

Surroundings surroundings_of(const TrackInfo& info, const std::vector<FrameMotion>& frames,
                             double reach);

}  // namespace throng
