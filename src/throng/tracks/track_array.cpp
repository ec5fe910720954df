#include "throng/tracks/track_array.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"

namespace throng {
namespace {

constexpr std::uint64_t block_values = 1U << 17U;
constexpr std::uint64_t max_block_values = 1U << 25U;
constexpr std::uint64_t max_individuals = 1U << 30U;

class ArrayTracks : public TrackSource {
public:
    ArrayTracks(TrackArray array, TrackInfo known)
        : array_(std::move(array)),
          frame_values_(static_cast<std::size_t>(array_.shape[1] * array_.shape[2])) {
        known.frames = static_cast<std::int64_t>(array_.shape[0]);
        known.last_frame = known.frames - 1;
        known.individuals = static_cast<std::uint32_t>(array_.shape[1]);
        known.dimensions = static_cast<int>(array_.shape[2]);
        details() = std::move(known);
        const std::uint64_t grain =
            std::max<std::uint64_t>(std::min(array_.grain, max_block_values / frame_values_), 1);
        block_frames_ = grain * std::max<std::uint64_t>(block_values / frame_values_ / grain, 1);
    }

    void rewind() override { next_ = 0; }

protected:
    bool read(TrackFrame& frame) override {
        if (next_ == array_.shape[0]) return false;
        const auto place = static_cast<std::size_t>(next_ % block_frames_);
        if (place == 0) {
            const auto frames =
                static_cast<std::size_t>(std::min(block_frames_, array_.shape[0] - next_));
            block_.resize(frames * frame_values_);
            array_.read(next_, frames, block_.data());
        }
        frame.number = static_cast<std::int64_t>(next_++);
        const int axes = info().dimensions;
        const double* values = &block_[place * frame_values_];
        for (std::uint32_t index = 0; index < info().individuals; ++index, values += axes) {
            const Point position{values[0], values[1], axes == 3 ? values[2] : 0};
            if (!is_position(position)) continue;
            frame.individuals.push_back(index);
            frame.positions.push_back(position);
        }
        return true;
    }

private:
    TrackArray array_;
    std::size_t frame_values_;
    std::uint64_t block_frames_ = 1;
    std::uint64_t next_ = 0;
    std::vector<double> block_;
};

void check_shape(const std::vector<std::uint64_t>& shape, const std::string& name) {
    if (shape.size() == 3 && shape[0] > 0 && shape[1] > 0 && shape[1] <= max_individuals &&
        (shape[2] == 2 || shape[2] == 3))
        return;
    std::string text;
    for (const std::uint64_t side : shape)
        text += (text.empty() ? "" : ", ") + std::to_string(side);
    throw InputError(
        fmt::format("{}: the array has the shape ({}); expected frames × individuals × 2 or 3 "
                    "axes, with at least one frame and one individual",
                    name, text));
}

}  // namespace

std::unique_ptr<TrackSource> array_tracks(TrackArray array, TrackInfo info,
                                          const TrackOptions& options) {
    check_shape(array.shape, info.name);
    if (!options.columns.empty())
        throw InputError(
            fmt::format("{}: an array of positions has no columns; leave out {}columns", info.name,
                        options.prefix));
    auto tracks = std::make_unique<ArrayTracks>(std::move(array), std::move(info));
    tracks->calibrate(options);
    return tracks;
}

TrackArray track_array_of(const double* values, const std::array<std::size_t, 3>& shape) {
    const auto read = [values, size = shape[1] * shape[2]](std::uint64_t first, std::size_t frames,
                                                           double* into) {
        std::copy_n(values + first * size, frames * size, into);
    };
    return {{shape.begin(), shape.end()}, read};
}

TrackArray track_array_of(NpyArray array) {
    TrackArray tracks{array.shape()};
    // In Fortran's order each series is read by itself, which short pieces would make slow.
    tracks.grain = array.is_fortran() ? 256 : 1;
    tracks.read = [array = std::move(array)](std::uint64_t first, std::size_t frames,
                                             double* into) {
        const auto individuals = static_cast<std::size_t>(array.shape()[1]);
        const auto axes = static_cast<std::size_t>(array.shape()[2]);
        if (!array.is_fortran()) {
            array.read(first * individuals * axes, frames * individuals * axes, into);
            return;
        }
        std::vector<double> series(frames);
        for (std::size_t index = 0; index < individuals * axes; ++index) {
            array.read(index * array.shape()[0] + first, frames, series.data());
            const std::size_t place = index % individuals * axes + index / individuals;
            for (std::size_t frame = 0; frame < frames; ++frame)
                into[frame * individuals * axes + place] = series[frame];
        }
    };
    return tracks;
}

}  // namespace throng
