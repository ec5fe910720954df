#include "throng/tracks/measure/observables.h"

#include "throng/tracks/measure/frame_meter.h"
#include "throng/tracks/measure/neighbors.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {
namespace {

/// The indices of declare_observables().
enum class Observed : std::size_t {
    speed,
    turning_rate,
    acceleration,
    nearest_distance,
    bearing,
    relative_heading,
    wall_gap,
    wall_angle,
    polarization,
    rotation
};

std::vector<Observable> declare_observables(const TrackInfo& info) {
    using Range = Observable::Range;
    return {{"speed", "Speed", speed_unit(info)},
            {"turning_rate", "Turning rate", "deg/" + time_unit(info), Range::either_side,
             "above 0 to the left"},
            {"acceleration", "Acceleration", speed_unit(info) + "²"},
            {"nearest_distance", "Distance to the nearest neighbor", length_unit(info)},
            {"bearing", "Bearing of the nearest neighbor", "deg", Range::whole_circle,
             "0 ahead, 90 left, ±180 behind"},
            {"relative_heading", "Relative heading of the nearest neighbor", "deg",
             Range::whole_circle, "0 the same way, 90 more to the left"},
            {"wall_gap", "Gap to the wall", length_unit(info)},
            {"wall_angle", "Angle to the wall", "deg", Range::whole_circle,
             "0 towards it, 90 with it on the right"},
            {"polarization", "Polarization", "", Range::share},
            {"rotation", "Rotation", "", Range::share}};
}

class SampleTaker {
public:
    SampleTaker(const TrackInfo& info, const std::optional<Tank>& tank)
        : info_(info),
          tank_(tank),
          sign_(left_sign(info)),
          sweep_(info),
          meter_(info),
          observables_(declare_observables(info)) {}

    void add(const FrameMotion& motion) {
        const auto span = static_cast<double>(info_.last_frame - info_.first_frame + 1);
        const auto past = static_cast<double>(motion.number - info_.first_frame);
        end_blocks(static_cast<std::size_t>(
            std::clamp<double>(past * time_blocks / span, 0, time_blocks - 1)));
        sweep_.take(motion);
        for (std::size_t own = 0; own < motion.movers.size(); own += focal_stride(motion))
            add_mover(motion, own);
        const Order order = meter_.order_of(motion);
        put(Observed::polarization, order.polarization.value_or(NAN));
        put(Observed::rotation, order.rotation.value_or(NAN));
    }

    std::vector<Observable> finish() && {
        end_blocks(time_blocks);
        return std::move(observables_);
    }

private:
    void put(Observed what, double value) {
        if (std::isfinite(value))
            observables_[static_cast<std::size_t>(what)].values.push_back(value);
    }

    void end_blocks(std::size_t count) {
        for (Observable& observable : observables_)
            if (observable.block_ends.size() < count)
                observable.block_ends.resize(count, observable.values.size());
    }

    void add_mover(const FrameMotion& motion, std::size_t own) {
        const Mover& mover = motion.movers[own];
        put(Observed::speed, mover.speed);
        put(Observed::turning_rate, motion.turning_rate(mover, sign_));
        put(Observed::acceleration, length(motion.acceleration(mover)));
        if (motion.movers.size() > 1) {
            const NeighborSweep::Neighbor nearest = sweep_.nearest(own);
            put(Observed::nearest_distance, nearest.distance);
            put(Observed::bearing, angle_between(mover.heading, nearest.offset, sign_));
            put(Observed::relative_heading,
                angle_between(mover.heading, motion.movers[nearest.index].heading, sign_));
        }
        if (!tank_) return;
        const Tank::Wall wall = tank_->nearest_wall(mover.position);
        put(Observed::wall_gap, std::max(wall.gap, 0.0));
        put(Observed::wall_angle, angle_between(wall.outward, mover.heading, sign_));
    }

    const TrackInfo& info_;
    std::optional<Tank> tank_;
    double sign_;
    NeighborSweep sweep_;
    FrameMeter meter_;
    std::vector<Observable> observables_;
};

}  // namespace

const Observable& Observations::operator[](std::string_view name) const {
    for (const Observable& observable : observables)
        if (observable.name == name) return observable;
    throw std::out_of_range("there is no observable " + std::string(name));
}

Observer::Observer(const TrackInfo& info, const ObserveOptions& options)
    : info_(info),
      tank_(options.tank),
      sample_(options.max_positions),
      correlations_(info, options.lags.value_or(usual_lags(info)), options.leadership) {}

void Observer::add(const TrackFrame& frame, const FrameMotion& motion) {
    if (!motion.movers.empty()) sample_.offer(motion.movers.size(), [&] { return motion; });
    correlations_.add(frame, motion);
}

Observations Observer::finish() && {
    SampleTaker taker(info_, tank_);
    for (const FrameMotion& motion : sample_.items()) taker.add(motion);
    const std::size_t stride = sample_.stride();
    return {std::move(taker).finish(), correlations_.autocorrelation(), correlations_.leadership(),
            std::move(sample_).take(), stride};
}

Observations observe(TrackSource& tracks, const ObserveOptions& options) {
    Observer observer(tracks.info(), options);
    follow_motion(
        tracks, options.stored_headings,
        [&](const TrackFrame& frame, const FrameMotion& motion) { observer.add(frame, motion); });
    return std::move(observer).finish();
}

}  // namespace throng
