#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/render_figure.h"
#include "render/render_source.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/draw/interval.h"
#include "throng/io/tracks/track_source.h"
#include "throng/io/tracks/tracks_reader.h"
#include "throng/simulation/color.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::cli {
namespace {

/// Tracks in their tank, in a box that just holds them, or in a run's own world.
class TrackFrames : public FrameSource {
public:
    TrackFrames(const PreparedTracks& set, const TrackChoice& choice,
                std::optional<std::int64_t> last)
        : tracks_(set.tracks), info_(tracks_->info()), last_step_(info_.first_frame) {
        if (info_.first_frame < 0)
            throw InputError(fmt::format("{}: the first frame is {}; a picture needs frames from 0",
                                         info_.name, info_.first_frame));
        if (last && *last < info_.first_frame)
            throw InputError(
                fmt::format("--steps: the first frame of {} is {}", info_.name, info_.first_frame));
        // Film is turned over about x, so that it is seen as the camera saw it.
        if (info_.y_down) signs_ = {1, -1, -1};
        survey(last.value_or(info_.last_frame), set.tank);
        choose_looks(choice);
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
            const Point position = in_world(now_.positions[i]);
            for (int axis = 0; axis < info_.dimensions; ++axis) {
                species.positions.push_back(position[axis]);
                species.headings.push_back(
                    static_cast<float>(signs_[axis] * headings_[now_.individuals[i]][axis]));
            }
        }
        return frame;
    }

    Point in_world(const Point& point) const override {
        return plus(turned(minus(point, middle_)), times(blank_.scenery.size, 0.5));
    }
    Point in_file(const Point& point) const override {
        return plus(turned(minus(point, times(blank_.scenery.size, 0.5))), middle_);
    }
    void describe(PictureOptions& options) const override {
        options.animal = animal_;
        options.is_film = !info_.is_run;
        options.is_in_meters = info_.meters_per_unit.has_value();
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
    Point turned(const Point& offset) const {
        return {offset[0] * signs_[0], offset[1] * signs_[1], offset[2] * signs_[2]};
    }

    void choose_looks(const TrackChoice& choice) {
        SpeciesFrame& species = blank_.species.front();
        TrackFigure figure = figure_of(info_);
        if (info_.is_run) {
            std::filesystem::path path = info_.name;
            if (is_directory(path)) path /= "tracks.h5";
            for (const SpeciesFrame& stored : TracksReader(path).frame(0).species) {
                if (stored.name != info_.species) continue;
                figure = {stored.figure};
                species.color = stored.color;
                species.body_length = stored.body_length * info_.scale;
            }
        }
        if (choice.figure) figure = figure_named(*choice.figure);
        species.figure = figure.glyph;
        animal_ = figure.animal;
        species.body_length = choice.body_length.value_or(species.body_length);
    }

    void survey(std::int64_t last, const std::optional<Tank>& tank) {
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
        world.size = times(world.size, info_.scale);
        middle_ = times(world.size, 0.5);
        for (int axis = 0; axis < info_.dimensions && !info_.world; ++axis) {
            world.size[axis] = std::max(box[axis].span(), side / 4) + side / 12;
            middle_[axis] = (box[axis].low + box[axis].high) / 2;
        }
        if (tank && !info_.world && info_.dimensions == 2) {
            // Positions are the bodies' middles, and those at the wall need room.
            world.round = tank->shape == Tank::Shape::round;
            side = 2 * std::max(tank->half[0], tank->half[1]);
            world.size = plus(times(tank->half, 2), {side / 25, side / 25, 0});
            middle_ = tank->center;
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

    std::shared_ptr<TrackSource> tracks_;
    const TrackInfo& info_;
    std::int64_t last_step_;
    Frame blank_;
    Point middle_{};  ///< of the world, in the tracks' coordinates
    Point signs_{1, 1, 1};
    std::optional<Animal> animal_;
    TrackFrame now_;
    TrackFrame next_;
    std::vector<Point> headings_;  ///< by individual
};

}  // namespace

std::unique_ptr<FrameSource> open_track_frames(const std::string& input, const ScenarioFlags& flags,
                                               const TrackChoice& choice) {
    if (flags.seed || !flags.sets.empty() || flags.replay)
        throw InputError(input + ": --replay, --seed and --set cannot change tracks");
    if (choice.body_length && !(*choice.body_length > 0))
        throw InputError(fmt::format("--body-length: {} is out of range; expected a length above 0",
                                     *choice.body_length));
    return std::make_unique<TrackFrames>(
        prepare(open_track_set(input, choice.reading), choice.preparation), choice, flags.steps);
}

}  // namespace throng::cli
