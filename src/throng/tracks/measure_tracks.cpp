#include "throng/tracks/measure_tracks.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/error.h"
#include "throng/tracks/measure/frame_meter.h"

namespace throng {
namespace {

/// Of each metric, over the frames that have it.
class Means {
public:
    void add(const std::vector<Metric>& metrics) {
        if (sums_.empty())
            for (const Metric& metric : metrics) sums_.push_back({metric.name});
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            sums_[i].total += metrics[i].value.value_or(0);
            sums_[i].frames += metrics[i].value ? 1 : 0;
        }
    }

    std::int64_t frames_with(std::string_view name) const {
        for (const Sum& sum : sums_)
            if (sum.name == name) return sum.frames;
        return 0;
    }

    std::vector<Metric> all() const {
        std::vector<Metric> means;
        for (const Sum& sum : sums_) {
            means.push_back({sum.name});
            if (sum.frames > 0) means.back().value = sum.total / static_cast<double>(sum.frames);
        }
        return means;
    }

private:
    struct Sum {
        std::string name;
        double total = 0;
        std::int64_t frames = 0;
    };
    std::vector<Sum> sums_;
};

TrackMeasures measure_set(TrackSource& tracks, std::size_t set, bool stored_headings,
                          const MeasureOptions& options, std::int64_t& done) {
    const TrackInfo& info = tracks.info();
    TrackMeasures measures{.info = info, .stored_headings = stored_headings};
    FrameMeter meter(info, options.group_distance);
    Means means;
    double positions = 0;
    follow_motion(tracks, stored_headings, [&](const TrackFrame& frame, const FrameMotion& motion) {
        if (options.go_on && !options.go_on(done++)) throw Cancelled();
        const MeasuredFrame measured{frame, motion, meter.measure(motion)};
        positions += static_cast<double>(frame.positions.size());
        means.add(measured.metrics);
        if (options.keep_table) measures.table.add_row(frame.number, measured.metrics);
        if (options.watch) options.watch(set, measured);
    });
    if (positions == 0)
        throw InputError(
            fmt::format("{}: no frame has a position; all are gaps (NaN or inf)", info.name));
    measures.missing_share = 1 - positions / (static_cast<double>(info.frames) * info.individuals);
    measures.heading_frames = means.frames_with("polarization");
    measures.distance_frames = means.frames_with("nearest_distance");
    measures.mean = means.all();
    return measures;
}

}  // namespace

double TrackMeasures::mean_of(std::string_view name) const {
    for (const Metric& metric : mean)
        if (metric.name == name) return metric.value.value_or(NAN);
    return NAN;
}

Measurement measure_tracks(TrackSource& tracks, TrackSource* compared,
                           const MeasureOptions& options) {
    if (const auto distance = options.group_distance;
        distance && !(*distance > 0 && *distance < HUGE_VAL))
        throw InputError(fmt::format(
            "--group-distance: {} is out of range; expected a length above 0", *distance));
    // Figures compare only if both sets get their headings in one way.
    const bool stored_headings = !options.headings_from_steps && tracks.info().has_headings &&
                                 (compared == nullptr || compared->info().has_headings);
    std::int64_t done = 0;
    Measurement measurement{measure_set(tracks, 0, stored_headings, options, done)};
    if (compared != nullptr)
        measurement.compared = measure_set(*compared, 1, stored_headings, options, done);
    return measurement;
}

}  // namespace throng
