#include "throng/tracks/rows/id_check.h"

#include <algorithm>
#include <cmath>

#include "throng/space/world.h"

namespace throng {
namespace {

const TrackRow* row_of(const std::vector<TrackRow>& rows, std::uint32_t individual) {
    const auto found = std::partition_point(
        rows.begin(), rows.end(), [&](const TrackRow& row) { return row.individual < individual; });
    return found != rows.end() && found->individual == individual ? &*found : nullptr;
}

double distance_to_nearest(const TrackRow& from, const std::vector<TrackRow>& rows) {
    double least = HUGE_VAL;
    for (const TrackRow& row : rows) {
        const Point offset = minus(row.position, from.position);
        if (&row != &from) least = std::min(least, dot(offset, offset));
    }
    return std::sqrt(least);
}

}  // namespace

void IdCheck::add_frame(const std::vector<TrackRow>& rows, bool follows, bool is_counted) {
    constexpr std::uint64_t max_work = 5'000'000;
    constexpr std::size_t rows_a_frame = 100;
    ++frames_;
    counted_frames_ += is_counted ? 1 : 0;
    if (work_ > max_work) return;
    if (!follows) now_.clear();
    const std::size_t stride = now_.size() / rows_a_frame + 1;
    for (std::size_t index = 0; index < now_.size() && now_.size() > 1; index += stride)
        judge(now_[index], rows);
    earlier_ = std::exchange(now_, rows);
}

void IdCheck::judge(const TrackRow& row, const std::vector<TrackRow>& next) {
    const TrackRow* before = row_of(earlier_, row.individual);
    const TrackRow* after = row_of(next, row.individual);
    if (!before || !after) return;
    work_ += now_.size() + next.size();
    ++steps_;
    const double spacing = distance_to_nearest(row, now_);
    const double nearest = distance_to_nearest(row, next);
    if (!(nearest < spacing / 2)) return;
    ++clear_steps_;
    const Point step = minus(after->position, row.position);
    own_length_ += length(step);
    true_length_ += nearest;
    // Animals in single file step into each other's places, but evenly.
    const double jerk = length(minus(step, minus(row.position, before->position)));
    if (length(step) > spacing / 2 && jerk > spacing / 2) ++swaps_;
}

std::optional<double> IdCheck::share_of_swaps() const {
    // Among places that have nothing to do with each other, a fifth of the steps look clear.
    const double needed = 0.2 * steps_ + std::max(0.15 * steps_, 1.6 * std::sqrt(steps_));
    // Detections that were filtered out later leave holes in the numbers of some frames.
    const bool is_plain = 2 * counted_frames_ >= frames_ && clear_steps_ >= needed &&
                          swaps_ >= std::max(4.0, 0.03 * clear_steps_) &&
                          own_length_ > 2 * true_length_;
    return is_plain ? swaps_ / clear_steps_ : std::optional<double>();
}

}  // namespace throng
