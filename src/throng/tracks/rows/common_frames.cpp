#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/space/world.h"
#include "throng/tracks/rows/beat.h"
#include "throng/tracks/rows/track_rows.h"

namespace throng {
namespace {

/// Numbers times that keep a beat, and leaves the positions as they are.
class BeatKeeper {
public:
    BeatKeeper(const Beat& beat, double seconds, RowSorter& numbered)
        : beat_(beat), seconds_(seconds), numbered_(numbered) {}

    void add(const TrackRow& row) {
        if (group_.empty()) {
            time_ = due_ = row.moment;
        } else if (row.moment != group_.back().moment && !take(row.moment)) {
            off_beat.add(row);
            return;
        }
        group_.push_back(row);
    }

    /// Returns the frames a second; empty with a single frame.
    std::optional<double> finish() {
        end_frame();
        if (number_ == 0) return std::nullopt;
        if (steps_ == 0) return 1 / (beat_.step * seconds_);
        return plain_rate(steps_ / (total_ * seconds_),
                          1.5 * (longest_ - shortest_) * std::sqrt(stretches_) / total_);
    }

    LeftOutRows off_beat;

private:
    /// Whether `moment` is of this frame or of a later one, to which it then moves on.
    bool take(double moment) {
        const double difference = moment - time_;
        double tolerance = beat_.tolerance();
        // A recording often stops between two frames.
        if (moment == beat_.to && number_ >= 2)
            tolerance = std::min(
                tolerance, std::max({2 * (longest_ - shortest_), beat_.rounding, beat_.step / 50}));
        const bool is_next = std::abs(difference - beat_.step) <= tolerance;
        if (!is_next && difference < 1.5 * beat_.step) {
            if (std::abs(moment - due_) > beat_.step / 4) return false;
            if (std::abs(moment - due_) < std::abs(time_ - due_)) time_ = moment;
            return true;
        }
        end_frame();
        const double frames = is_next ? 1 : std::round(difference / beat_.step);
        number_ += frames;
        due_ = time_ + frames * beat_.step;
        before_ = is_next ? time_ : NAN;
        stretches_ += is_next ? 0 : 1;
        time_ = moment;
        return true;
    }

    /// Of an individual's rows at several times, those nearest to the frame's are taken.
    void end_frame() {
        if (const double step = time_ - before_; step > 0) {
            total_ += step;
            ++steps_;
            shortest_ = std::min(shortest_, step);
            longest_ = std::max(longest_, step);
        }
        std::map<std::uint32_t, double> best;
        if (!group_.empty() && group_.front().moment != group_.back().moment) {
            for (const TrackRow& row : group_) {
                double& moment = best.emplace(row.individual, row.moment).first->second;
                if (std::abs(row.moment - due_) < std::abs(moment - due_)) moment = row.moment;
            }
        }
        for (TrackRow& row : group_) {
            const bool is_best = best.empty() || best[row.individual] == row.moment;
            row.moment = number_;
            if (is_best) numbered_.add(row);
            if (!is_best) off_beat.add(row);
        }
        group_.clear();
    }

    const Beat& beat_;
    double seconds_;  ///< in a unit of the times
    RowSorter& numbered_;
    std::vector<TrackRow> group_;  ///< the rows of this frame
    double number_ = 0;
    double time_ = 0;
    double due_ = 0;       ///< by the frame before
    double before_ = NAN;  ///< the time of the frame just before, if there is one
    // Of the steps between frames in a row:
    double steps_ = 0;
    double total_ = 0;
    double shortest_ = HUGE_VAL;
    double longest_ = 0;
    double stretches_ = 1;
};

/// Lays frames over fixes that keep no beat, and puts each individual on the line between the two
/// of its fixes around a frame.
class Interpolator {
public:
    Interpolator(const Beat& beat, double step, RowSorter& numbered, TwinRows& twins)
        : beat_(beat), step_(step), numbered_(numbered), twins_(twins) {}

    void add(const TrackRow& row) {
        if (!is_position(row.position)) return;
        if (last_.empty()) origin_ = row.moment;
        constexpr double slack = 1e-5;
        const double now = frame_at(row.moment);
        const auto [entry, is_first] = last_.emplace(row.individual, row);
        TrackRow& last = entry->second;
        if (!is_first && last.moment == row.moment) {
            twins_.add(last, row);
            return;
        }

        const double then = frame_at(last.moment);
        const double first = std::floor(then + slack) + 1;
        const double reach = 1.5 * std::clamp(beat_.intervals[row.individual] / step_, 1.0, 20.0);
        for (int count = 0; now - then <= reach && first + count < now - slack; ++count) {
            const double share = (first + count - then) / (now - then);
            TrackRow between = share < 0.5 ? last : row;
            between.moment = first + count;
            between.position =
                plus(last.position, times(minus(row.position, last.position), share));
            numbered_.add(between);
        }
        if (std::abs(now - std::round(now)) <= slack && (is_first || first <= std::round(now))) {
            TrackRow exact = row;
            exact.moment = std::round(now);
            numbered_.add(exact);
        }
        last = row;
    }

private:
    double frame_at(double moment) const { return (moment - origin_) / step_; }

    const Beat& beat_;
    double step_;
    RowSorter& numbered_;
    TwinRows& twins_;
    double origin_ = 0;
    std::map<std::uint32_t, TrackRow> last_;  ///< by individual
};

}  // namespace

void number_frames(TrackRows& rows, const TrackOptions& options) {
    TrackInfo& info = rows.info;
    if (!rows.clock.doubt().empty())
        throw InputError(fmt::format(
            "{}: nothing tells whether the day or the month comes first in the dates {}; save them "
            "as year-month-day, such as 2020-01-31",
            info.name, rows.clock.doubt()));
    const Beat beat = find_beat(rows, options);
    const double seconds = rows.seconds.value_or(1);
    RowSorter numbered = rows.new_sorter();
    LeftOutRows far;
    const auto each_row = [&](auto& taker) {
        rows.for_each(options, [&](const TrackRow& row) {
            if (row.moment < beat.from || row.moment > beat.to) {
                far.add(row);
                return;
            }
            if (!((row.moment - beat.from) / beat.step < 0x1p48))
                throw InputError(fmt::format("{}: the time {} lies too far from the others",
                                             rows.place_of(row), row.moment));
            taker.add(row);
        });
    };
    if (rows.clock.was_used()) info.set_fact("Start", rows.clock.text_of(beat.from));

    std::optional<double> fps;
    if (beat.is_uneven) {
        const double rate = plain_rate(1 / (beat.step * seconds), 0.02);
        Interpolator interpolator(beat, 1 / (rate * seconds), numbered, rows.twins);
        each_row(interpolator);
        fps = rate;
        info.set_fact("Fixes",
                      fmt::format("taken at moments of their own, and interpolated "
                                  "linearly to a frame every {:.6g} s, but not across gaps",
                                  1 / rate));
    } else {
        BeatKeeper keeper(beat, seconds, numbered);
        each_row(keeper);
        fps = keeper.finish();
        rows.warn_of(keeper.off_beat,
                     fmt::format("with a time between two frames, which are {:.4g} s apart",
                                 1 / fps.value_or(1 / (beat.step * seconds))));
    }
    rows.warn_of(far, "with a time far from all others");
    if (!info.fps || beat.is_uneven) info.fps = fps;
    rows.rows = std::move(numbered);
}

}  // namespace throng
