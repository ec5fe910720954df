#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/render_source.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/draw/interval.h"
#include "throng/io/tracks/track_source.h"
#include "throng/simulation/color.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::cli {
namespace {

/// Tracks in a world that just holds them, or in a run's own.
class TrackFrames : public FrameSource {
public:
    TrackFrames(std::unique_ptr<TrackSource> tracks, std::optional<std::int64_t> last)
        : tracks_(std::move(tracks)), info_(tracks_->info()), last_step_(info_.first_frame) {
        if (info_.first_frame < 0)
            throw InputError(fmt::format("{}: the first frame is {}; a picture needs frames from 0",
                                         info_.name, info_.first_frame));
        if (last && *last < info_.first_frame)
            throw InputError(
                fmt::format("--steps: the first frame of {} is {}", info_.name, info_.first_frame));
        survey(last.value_or(info_.last_frame));
        rewind();
    }

    std::int64_t step() const override { return now_.number; }
    std::int64_t last_step() const override { return last_step_; }
    std::int64_t interval() const override { return info_.frame_step; }

    Frame frame() const override {
        Frame frame = blank_;
        frame.step = now_.number;
        SpeciesFrame& species = frame.species.front();
        species.ids = now_.individuals;
        for (std::size_t i = 0; i < now_.positions.size(); ++i) {
            for (int axis = 0; axis < info_.dimensions; ++axis) {
                species.positions.push_back(now_.positions[i][axis] - corner_[axis]);
                species.headings.push_back(
                    static_cast<float>(headings_[now_.individuals[i]][axis]));
            }
        }
        return frame;
    }

    const Simulation& simulation() const override {
        throw InputError(info_.name + ": tracks have no layers and no diagrams");
    }

    void advance() final {
        std::swap(now_, next_);
        if (!tracks_->next(next_)) next_.number = now_.number;
        // Who rests, or has no next position, keeps the last heading.
        for (std::size_t i = 0; i < now_.positions.size(); ++i) {
            const std::vector<std::uint32_t>& ids = next_.individuals;
            const auto later = std::lower_bound(ids.begin(), ids.end(), now_.individuals[i]);
            Point way = info_.has_headings ? now_.headings[i] : Point{};
            if (way == Point{} && later != ids.end() && *later == now_.individuals[i])
                way = offset_in(period_of(info_), now_.positions[i],
                                next_.positions[later - ids.begin()]);
            if (const double size = std::hypot(way[0], way[1], way[2]); size > 0)
                headings_[now_.individuals[i]] = {way[0] / size, way[1] / size, way[2] / size};
        }
    }

    void rewind() final {
        headings_.assign(info_.individuals, {1, 0, 0});
        tracks_->rewind();
        tracks_->next(next_);
        advance();
    }

private:
    void survey(std::int64_t last) {
        std::array<Interval, 3> box;
        const auto watch = [&](std::size_t /*set*/, const MeasuredFrame& measured) {
            const TrackFrame& frame = measured.frame;
            if (frame.number <= last && !frame.positions.empty()) last_step_ = frame.number;
            for (const Point& position : frame.positions)
                for (std::size_t axis = 0; axis < box.size(); ++axis)
                    box[axis].include(position[axis]);
        };
        const double spacing = measure_tracks(*tracks_, nullptr, {.observe = false, .watch = watch})
                                   .tracks.mean_of("median_nearest_distance");
        double side = std::max({box[0].span(), box[1].span(), box[2].span()});
        if (side == 0) side = 1;

        Scenery& world = blank_.scenery;
        world = info_.world.value_or(Scenery{.dimensions = info_.dimensions, .wraps = false});
        for (int axis = 0; axis < info_.dimensions && !info_.world; ++axis) {
            world.size[axis] = std::max(box[axis].span(), side / 4) + side / 12;
            corner_[axis] = box[axis].low - (world.size[axis] - box[axis].span()) / 2;
        }
        blank_.title = std::filesystem::path(info_.name).lexically_normal().filename().string();
        if (blank_.title.empty()) blank_.title = info_.name;
        blank_.meters_per_unit = info_.meters_per_unit.value_or(1);
        blank_.seconds_per_step = 1 / info_.fps.value_or(1);
        blank_.species = {
            {.name = info_.species.empty() ? "individuals" : info_.species,
             .color = cool_color(0),
             .body_length = std::fmin(std::fmax(0.7 * spacing, side / 500), side / 35)}};
        if (std::isnan(spacing)) blank_.species[0].body_length = side / 35;
    }

    std::unique_ptr<TrackSource> tracks_;
    const TrackInfo& info_;
    std::int64_t last_step_;
    Frame blank_;
    Point corner_{};
    TrackFrame now_;
    TrackFrame next_;
    std::vector<Point> headings_;  ///< by individual
};

}  // namespace

std::unique_ptr<FrameSource> open_track_frames(const std::string& input, const ScenarioFlags& flags,
                                               const TrackFlags& choice) {
    if (flags.seed || !flags.sets.empty() || flags.replay)
        throw InputError(input + ": --replay, --seed and --set cannot change tracks");
    return std::make_unique<TrackFrames>(open_track_set(input, choice), flags.steps);
}

}  // namespace throng::cli
