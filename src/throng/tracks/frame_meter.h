#pragma once

#include <optional>
#include <vector>

#include "throng/measure/order.h"
#include "throng/space/sorter.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {

/// Measures frames of tracks with the code that measures runs.
class FrameMeter {
public:
    FrameMeter(const TrackInfo& info, bool stored_headings, std::optional<double> group_distance);

    /// `next` is the frame that follows at once, or null. The result holds until the next call.
    MeasuredFrame measure(const TrackFrame& frame, const TrackFrame* next);

private:
    void find_motion(const TrackFrame& frame, const TrackFrame* next);
    void frame_world(const TrackFrame& frame);
    Place place_of(const Point& position) const;
    Order order_of(const TrackFrame& frame);
    void measure_positions(const TrackFrame& frame);
    void add(const char* name, std::optional<double> value);

    const TrackInfo& info_;
    bool stored_headings_;
    std::optional<double> group_distance_;
    Device host_;
    Sorter sorter_;
    SortedPoints points_;
    SortedPoints movers_;

    World world_;
    Point corner_{};
    double unit_ = 1;  ///< of world_, in that of the positions

    std::vector<Point> headings_;
    std::vector<double> speeds_;
    std::vector<double> nearest_;
    std::vector<Metric> metrics_;
    std::size_t added_ = 0;
};

}  // namespace throng
