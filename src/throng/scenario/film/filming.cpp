#include "throng/scenario/film/filming.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {
namespace {

TrackFrame shot_of(const Simulation& run, const Filming& filming) {
    Frame frame = run.frame();
    const auto species =
        std::find_if(frame.species.begin(), frame.species.end(),
                     [&](const SpeciesFrame& one) { return one.name == filming.species; });
    TrackFrame shot{.individuals = std::move(species->ids)};
    shot.positions.reserve(shot.individuals.size());
    for (std::size_t i = 0; i < species->positions.size(); i += 2)
        shot.positions.push_back(
            {species->positions[i] * filming.scale, species->positions[i + 1] * filming.scale, 0});
    return shot;
}

/// Those of `later`, drawn back toward where they were in `earlier` by `share` of the step.
void step_back(TrackFrame& later, const TrackFrame& earlier, double share, const Point& period) {
    IndividualFinder finder(earlier.individuals);
    for (std::size_t i = 0; i < later.positions.size(); ++i) {
        const std::optional<std::size_t> before = finder.find(later.individuals[i]);
        if (!before) continue;
        Point& position = later.positions[i];
        const Point way = offset_in(period, position, earlier.positions[*before]);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            position[axis] += share * way[axis];
            if (std::isfinite(period[axis]))
                position[axis] -= period[axis] * std::floor(position[axis] / period[axis]);
        }
    }
}

}  // namespace

Film film_run(Simulation& run, const Filming& filming, std::int64_t frames,
              const std::function<bool()>& go_on) {
    const auto shots = std::make_shared<std::vector<TrackFrame>>();
    Film film{{.name = "the model", .kind = "run"}, shots, {}, filming.smoothing};
    TrackInfo& info = film.info;
    info.species = filming.species;
    info.frame_step = filming.frame_step;
    info.fps = filming.fps;
    info.unit = filming.unit;
    Scenery world = run.frame().scenery;
    world.size = times(world.size, filming.scale);
    const Point half = times(world.size, 0.5);
    if (filming.sees_walls)
        film.tank = {world.round ? Tank::Shape::round : Tank::Shape::box, half, half};
    info.world = std::move(world);

    TrackFrame earlier;
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        const double time = static_cast<double>(frame) * filming.steps_a_frame;
        const double step = std::ceil(time - 1e-6);
        const bool is_between = step - time > 1e-6;
        while (static_cast<double>(run.steps_taken()) < step) {
            if (!go_on()) throw Cancelled();
            if (is_between && static_cast<double>(run.steps_taken() + 1) == step)
                earlier = shot_of(run, filming);
            run.step();
        }
        TrackFrame& shot = shots->emplace_back(shot_of(run, filming));
        shot.number = frame * filming.frame_step;
        if (is_between) step_back(shot, earlier, step - time, period_of(info));
    }
    return film;
}

}  // namespace throng
