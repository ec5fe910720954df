#pragma once

// The samples by which tracks are compared, whether they were filmed or simulated.

#include "throng/tracks/measure/correlations.h"
#include "throng/tracks/measure/even_sample.h"
#include "throng/tracks/measure/tank.h"

namespace throng {

/// The time from the first frame to the last is cut into so many equal blocks.
inline constexpr std::size_t time_blocks = 16;

struct Observable {
    enum class Range {
        positive,
        share,         ///< from 0 to 1
        either_side,   ///< positive to the left
        whole_circle,  ///< the same, from −180 to 180
    };

    std::string name;   ///< "turning_rate"
    std::string title;  ///< "Turning rate"
    std::string unit;   ///< "deg/s"; empty for a share
    Range range = Range::positive;
    std::string sides;                    ///< what an angle's values mean: "0 ahead, 90 left"
    std::vector<double> values;           ///< finite, in the order of time; may be empty
    std::vector<std::size_t> block_ends;  ///< for each block of time, an index into `values`

    bool has_sides() const { return range == Range::either_side || range == Range::whole_circle; }
};

struct ObserveOptions {
    std::optional<Tank> tank;  ///< without one, the observables of the wall are empty
    /// For the autocorrelation and the leaders. By default usual_lags(); empty for neither.
    std::optional<std::vector<int>> lags;
    /// Samples come from evenly spaced frames with about half to all of so many positions.
    std::size_t max_positions = 150'000;
    bool stored_headings = false;  ///< in place of those of the steps
    bool leadership = false;       ///< which costs the square of the individuals
};

struct Observations {
    /// Always these: speed, turning_rate, acceleration, nearest_distance, bearing,
    /// relative_heading, wall_gap, wall_angle, polarization, rotation.
    std::vector<Observable> observables;
    Autocorrelation autocorrelation;
    Leadership leadership;            ///< empty unless it was asked for
    std::vector<FrameMotion> frames;  ///< those sampled, as surroundings_of() takes them
    std::size_t stride = 1;           ///< one in so many frames with a position was sampled

    /// Throws std::out_of_range for another name.
    const Observable& operator[](std::string_view name) const;
};

/// Takes the frames of follow_motion(), in memory that does not grow with them.
class Observer {
public:
    Observer(const TrackInfo& info, const ObserveOptions& options);

    void add(const TrackFrame& frame, const FrameMotion& motion);
    Observations finish() &&;

private:
    const TrackInfo& info_;
    std::optional<Tank> tank_;
    EvenSample<FrameMotion> sample_;
    CorrelationMeter correlations_;
};

/// Reads the tracks once from their first frame. Shares nothing with other calls, and gives the
/// same bits on every machine. Throws InputError.
Observations observe(TrackSource& tracks, const ObserveOptions& options);

}  // namespace throng
