#pragma once

#include <optional>
#include <vector>

#include "throng/measure/order.h"
#include "throng/simulation/metric.h"
#include "throng/space/sorter.h"
#include "throng/tracks/measure/motion.h"
#include "throng/tracks/measure/tank.h"

namespace throng {

/// Measures frames of tracks with the code that measures runs.
class FrameMeter {
public:
    explicit FrameMeter(const TrackInfo& info, std::optional<double> group_distance = {},
                        std::optional<Tank> tank = {});

    /// The result holds until the next call.
    const std::vector<Metric>& measure(const FrameMotion& motion);
    /// Only polarization and rotation.
    Order order_of(const FrameMotion& motion);

private:
    void frame_world(const FrameMotion& motion);
    Place place_of(const Point& position) const;
    void measure_positions(const FrameMotion& motion);
    void add(const char* name, std::optional<double> value);

    const TrackInfo& info_;
    std::optional<double> group_distance_;
    std::optional<Tank> tank_;
    Device host_;
    Sorter sorter_;
    SortedPoints points_;
    SortedPoints movers_;

    World world_;
    Point corner_{};
    double unit_ = 1;  ///< of world_, in that of the positions

    std::vector<Metric> metrics_;
    std::size_t added_ = 0;
};

}  // namespace throng
