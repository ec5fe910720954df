#include "throng/tracks/measure_tracks.h"

#include <fmt/core.h>

#include <algorithm>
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

/// Those of the first set, or as long for another.
std::vector<int> lags_for(const TrackInfo& info, const TrackInfo& first,
                          std::optional<std::int64_t> max_lag) {
    if (!max_lag) return usual_lags(info);
    const double frames = lags_up_to(*max_lag).back() * frames_in_a_frame(info, first);
    return lags_up_to(std::llround(std::min<double>(frames, longest_lag)));
}

TrackMeasures measure_set(const std::vector<PreparedTracks>& sets, std::size_t index,
                          bool stored_headings, const MeasureOptions& options, std::int64_t& done) {
    const PreparedTracks& set = sets[index];
    const TrackInfo& info = set.tracks->info();
    TrackMeasures measures{.info = info,
                           .label = set.label.empty() ? short_name(info) : set.label,
                           .tank = set.tank,
                           .tank_source = set.tank_source,
                           .smooth = set.smooth,
                           .stored_headings = stored_headings};
    FrameMeter meter(info, options.group_distance, set.tank);
    Observer observer(info, {.tank = set.tank,
                             .lags = lags_for(info, sets.front().tracks->info(), options.max_lag),
                             .leadership = options.observe});
    Means means;
    double positions = 0;
    const auto visit = [&](const TrackFrame& frame, const FrameMotion& motion) {
        if (options.go_on && !options.go_on(done++)) throw Cancelled();
        const MeasuredFrame measured{frame, meter.measure(motion)};
        positions += static_cast<double>(frame.positions.size());
        means.add(measured.metrics);
        if (options.observe) observer.add(frame, motion);
        if (options.keep_table) measures.table.add_row(frame.number, measured.metrics);
        if (options.watch) options.watch(index, measured);
    };
    follow_motion(*set.tracks, stored_headings, visit);
    if (positions == 0)
        throw InputError(
            fmt::format("{}: no frame has a position; all are gaps (NaN or inf)", info.name));
    measures.missing_share = 1 - positions / (static_cast<double>(info.frames) * info.individuals);
    measures.heading_frames = means.frames_with("polarization");
    measures.distance_frames = means.frames_with("nearest_distance");
    measures.mean = means.all();
    measures.observed = std::move(observer).finish();
    return measures;
}

/// Files of one name in several folders get their paths, and what is still alike a number.
void tell_labels_apart(std::vector<TrackMeasures>& sets) {
    const auto count_before = [&](const std::string& label, auto end) {
        return std::count_if(sets.begin(), end,
                             [&](const TrackMeasures& set) { return set.label == label; });
    };
    std::vector<TrackMeasures*> alike;
    for (TrackMeasures& set : sets)
        if (set.label == short_name(set.info) && count_before(set.label, sets.end()) > 1)
            alike.push_back(&set);
    for (TrackMeasures* set : alike) set->label = set->info.name;
    for (auto set = sets.begin(); set != sets.end(); ++set)
        while (count_before(set->label, set) > 0)
            set->label += fmt::format(" ({})", set - sets.begin() + 1);
}

}  // namespace

double TrackMeasures::mean_of(std::string_view name) const {
    for (const Metric& metric : mean)
        if (metric.name == name) return metric.value.value_or(NAN);
    return NAN;
}

std::vector<const TrackMeasures*> Measurement::sets() const {
    std::vector<const TrackMeasures*> all{&tracks};
    for (const TrackMeasures& set : compared) all.push_back(&set);
    return all;
}

Measurement measure_tracks(const std::vector<PreparedTracks>& sets, const MeasureOptions& options) {
    if (const auto distance = options.group_distance;
        distance && !(*distance > 0 && *distance < HUGE_VAL))
        throw InputError(fmt::format(
            "--group-distance: {} is out of range; expected a length above 0", *distance));
    // Figures compare only if all sets get their headings in one way.
    bool stored_headings = !options.headings_from_steps;
    for (const PreparedTracks& set : sets)
        stored_headings = stored_headings && set.tracks->info().has_headings;
    std::int64_t done = 0;
    std::vector<TrackMeasures> all;
    all.reserve(sets.size());
    for (std::size_t index = 0; index < sets.size(); ++index)
        all.push_back(measure_set(sets, index, stored_headings, options, done));
    tell_labels_apart(all);
    TrackMeasures first = std::move(all.at(0));
    all.erase(all.begin());
    return {std::move(first), std::move(all)};
}

Measurement measure_tracks(TrackSource& tracks, TrackSource* compared,
                           const MeasureOptions& options) {
    std::vector<PreparedTracks> sets;
    for (TrackSource* source : {&tracks, compared})
        if (source) sets.push_back({{source, [](TrackSource* /*borrowed*/) {}}});
    return measure_tracks(sets, options);
}

}  // namespace throng
