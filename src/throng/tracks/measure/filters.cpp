#include "throng/tracks/measure/filters.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>

#include "throng/core/error.h"
#include "throng/core/exponential.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/measure/motion.h"

namespace throng {
namespace {

void count_frames(TrackInfo& info, std::int64_t first, std::int64_t last) {
    info.first_frame = first;
    info.last_frame = last;
    info.frames = (last - first + info.frame_step / 2) / info.frame_step + 1;
}

class TrackFilter : public TrackSource {
protected:
    explicit TrackFilter(std::shared_ptr<TrackSource> source) : source_(std::move(source)) {
        details() = source_->info();
        source_->rewind();
    }

    TrackSource& source() { return *source_; }

    /// In the file's units, since this source's own next() will scale it.
    bool read_source(TrackFrame& frame) {
        frame.individuals.clear();
        frame.positions.clear();
        frame.headings.clear();
        frame.speeds.clear();
        frame.details.clear();
        return (source().*&TrackFilter::read)(frame);
    }

private:
    std::shared_ptr<TrackSource> source_;
};

class FrameWindow final : public TrackFilter {
public:
    FrameWindow(std::shared_ptr<TrackSource> tracks, const FrameRange& range,
                std::string_view option)
        : TrackFilter(std::move(tracks)),
          first_(range.first.value_or(info().first_frame)),
          last_(range.last.value_or(info().last_frame)),
          renumbered_(info().individuals) {
        std::optional<std::int64_t> first;
        std::int64_t last = 0;
        for (TrackFrame frame; read_within(frame); last = frame.number) {
            if (!first) first = frame.number;
            for (const std::uint32_t individual : frame.individuals) renumbered_[individual] = 1;
        }
        std::vector<std::string> labels;
        for (std::uint32_t individual = 0; individual < info().individuals; ++individual) {
            if (renumbered_[individual] == 0) continue;
            renumbered_[individual] = static_cast<std::uint32_t>(labels.size());
            labels.push_back(info().label(individual));
        }
        if (!first || labels.empty())
            throw InputError(fmt::format(
                "{}: {} has no position from {} to {}; its frames have the numbers {} to {}",
                option, info().name, first_, last_, info().first_frame, info().last_frame));
        details().facts.emplace_back("Window",
                                     fmt::format("the frames {} to {}, of {} to {}", *first, last,
                                                 info().first_frame, info().last_frame));
        count_frames(details(), *first, last);
        details().individuals = static_cast<std::uint32_t>(labels.size());
        details().labels = std::move(labels);
        source().rewind();
    }

    void rewind() override { source().rewind(); }

protected:
    bool read(TrackFrame& frame) override {
        if (!read_within(frame)) return false;
        for (std::uint32_t& individual : frame.individuals) individual = renumbered_[individual];
        return true;
    }

private:
    bool read_within(TrackFrame& frame) {
        while (read_source(frame))
            if (frame.number >= first_) return frame.number <= last_;
        return false;
    }

    std::int64_t first_;
    std::int64_t last_;
    std::vector<std::uint32_t> renumbered_;
};

class Smoother final : public TrackFilter {
public:
    Smoother(std::shared_ptr<TrackSource> tracks, double sigma)
        : TrackFilter(std::move(tracks)), period_(period_of(info(), 1)) {
        details().has_headings = details().has_own_speeds = false;
        for (int away = 0; away <= std::ceil(3 * sigma); ++away)
            weights_.push_back(exponential(-0.5 * (away / sigma) * (away / sigma)));
    }

    void rewind() override {
        source().rewind();
        frames_.clear();
        middle_ = 0;
        has_more_ = true;
    }

protected:
    bool read(TrackFrame& frame) override {
        while (has_more_ && frames_.size() < middle_ + weights_.size()) {
            has_more_ = read_source(spare_);
            if (has_more_) frames_.push_back(std::move(spare_));
            spare_ = {};
        }
        if (middle_ == frames_.size()) return false;
        frame.number = frames_[middle_].number;
        frame.rows = frames_[middle_].rows;
        frame.individuals = frames_[middle_].individuals;
        frame.positions = frames_[middle_].positions;
        smooth(frame);
        if (middle_ + 1 < weights_.size()) {
            ++middle_;
        } else {
            spare_ = std::move(frames_.front());
            frames_.pop_front();
        }
        return true;
    }

private:
    /// A path that is followed back and ahead from the middle frame. It is summed as offsets from
    /// there, which carries it over a wrapped world's edge and leaves an animal at rest in place.
    struct Path {
        std::size_t index;
        std::array<Point, 2> ends;
        Point offsets{};  ///< of the two ends, added up
        Point sum{};
        double weight = 1;
    };

    void smooth(TrackFrame& frame) {
        paths_.clear();
        for (std::size_t i = 0; i < frame.positions.size(); ++i)
            paths_.push_back({i, {frame.positions[i], frame.positions[i]}});
        for (std::size_t away = 1; away <= middle_ && middle_ + away < frames_.size(); ++away) {
            const TrackFrame& before = frames_[middle_ - away];
            const TrackFrame& after = frames_[middle_ + away];
            if (!info().are_adjacent(before.number, frames_[middle_ - away + 1].number) ||
                !info().are_adjacent(frames_[middle_ + away - 1].number, after.number))
                break;
            extend(frame, before, after, weights_[away]);
        }
        for (const Path& path : paths_) finish(path, frame);
    }

    void extend(TrackFrame& frame, const TrackFrame& before, const TrackFrame& after,
                double weight) {
        IndividualFinder in_before(before.individuals);
        IndividualFinder in_after(after.individuals);
        std::size_t kept = 0;
        for (Path& path : paths_) {
            const auto back = in_before.find(frame.individuals[path.index]);
            const auto ahead = in_after.find(frame.individuals[path.index]);
            if (!back || !ahead) {
                finish(path, frame);
                continue;
            }
            const std::array ends{before.positions[*back], after.positions[*ahead]};
            path.offsets = plus(path.offsets, plus(offset_in(period_, path.ends[0], ends[0]),
                                                   offset_in(period_, path.ends[1], ends[1])));
            path.ends = ends;
            path.sum = plus(path.sum, times(path.offsets, weight));
            path.weight += 2 * weight;
            if (&path != &paths_[kept]) paths_[kept] = path;
            ++kept;
        }
        paths_.resize(kept);
    }

    void finish(const Path& path, TrackFrame& frame) const {
        Point& position = frame.positions[path.index];
        position = plus(position, times(path.sum, 1 / path.weight));
        for (std::size_t axis = 0; axis < position.size(); ++axis)
            if (period_[axis] < HUGE_VAL)
                position[axis] -= period_[axis] * std::floor(position[axis] / period_[axis]);
    }

    Point period_;
    std::vector<double> weights_;  ///< by the frames from the middle
    std::deque<TrackFrame> frames_;
    TrackFrame spare_;
    std::size_t middle_ = 0;
    bool has_more_ = true;
    std::vector<Path> paths_;
};

class FramesInMemory final : public TrackSource {
public:
    FramesInMemory(TrackInfo known, std::shared_ptr<const std::vector<TrackFrame>> frames)
        : frames_(std::move(frames)) {
        known.frames = 0;
        if (!frames_->empty()) count_frames(known, frames_->front().number, frames_->back().number);
        for (const TrackFrame& frame : *frames_)
            if (!frame.individuals.empty())
                known.individuals = std::max(known.individuals, frame.individuals.back() + 1);
        details() = std::move(known);
    }

    void rewind() override { next_ = 0; }

protected:
    bool read(TrackFrame& frame) override {
        if (next_ == frames_->size()) return false;
        frame = (*frames_)[next_++];
        return true;
    }

private:
    std::shared_ptr<const std::vector<TrackFrame>> frames_;
    std::size_t next_ = 0;
};

}  // namespace

FrameRange parse_frames(std::string_view text, std::string_view option) {
    const std::size_t colon = text.find(':');
    bool is_good = colon != std::string_view::npos;
    const auto end_of = [&](std::string_view piece) -> std::optional<std::int64_t> {
        const std::string digits(trimmed(piece));
        if (digits.empty()) return std::nullopt;
        std::int64_t number = 0;
        const char* end = digits.data() + digits.size();
        const auto result = std::from_chars(digits.data(), end, number);
        is_good = is_good && result.ec == std::errc() && result.ptr == end;
        return number;
    };
    const FrameRange range{end_of(text.substr(0, colon)), end_of(text.substr(colon + 1))};
    if (!is_good || (range.first && range.last && *range.first > *range.last))
        throw InputError(fmt::format(
            "{}: {} is no range of frames; expected FIRST:LAST, in that order; either may be left "
            "out",
            option, excerpt(text)));
    return range;
}

std::unique_ptr<TrackSource> window_of(std::shared_ptr<TrackSource> tracks, const FrameRange& range,
                                       std::string_view option) {
    return std::make_unique<FrameWindow>(std::move(tracks), range, option);
}

std::unique_ptr<TrackSource> smoothed(std::shared_ptr<TrackSource> tracks, double sigma,
                                      std::string_view option) {
    if (!(sigma > 0 && sigma <= 1000))
        throw InputError(fmt::format(
            "{}: {} is out of range; expected a number of frames from 0 to 1000", option, sigma));
    return std::make_unique<Smoother>(std::move(tracks), sigma);
}

std::unique_ptr<TrackSource> tracks_of_frames(
    TrackInfo info, std::shared_ptr<const std::vector<TrackFrame>> frames) {
    return std::make_unique<FramesInMemory>(std::move(info), std::move(frames));
}

}  // namespace throng
