#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "throng/tracks/rows/row_sorter.h"

namespace throng {

/// Tells identities from numbers that only count the rows of each frame. Under those, an
/// individual jumps although someone is found right where it was. Its work is bounded.
class IdCheck {
public:
    /// `rows` have positions, by rising individual. `follows` is whether no frame is lacking before
    /// this one, and `is_counted` whether its ids are the lowest ones, with none left out.
    void add_frame(const std::vector<TrackRow>& rows, bool follows, bool is_counted);

    /// The share of the steps that go to someone else; empty unless that is plain.
    std::optional<double> share_of_swaps() const;

private:
    void judge(const TrackRow& row, const std::vector<TrackRow>& next);

    std::vector<TrackRow> earlier_;
    std::vector<TrackRow> now_;
    std::uint64_t work_ = 0;  ///< distances taken
    double frames_ = 0;
    double counted_frames_ = 0;
    double steps_ = 0;
    double clear_steps_ = 0;  ///< where someone in the next frame is plainly the same
    double swaps_ = 0;        ///< of those
    double own_length_ = 0;   ///< of those by their ids
    double true_length_ = 0;
};

}  // namespace throng
