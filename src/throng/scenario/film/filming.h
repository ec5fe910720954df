#pragma once

#include <functional>
#include <optional>
#include <string>

#include "throng/scenario/film/film.h"
#include "throng/simulation/simulation.h"

namespace throng {

/// How a run is filmed so that it can be held against a real film.
struct Filming {
    std::string species;
    double steps_a_frame = 1;  ///< a frame between two steps is interpolated
    double scale = 1;          ///< the length of a world unit, in `unit`
    bool sees_walls = false;   ///< whether the world's walls are the film's tank

    // As the real film has them.
    std::int64_t frame_step = 1;
    std::optional<double> fps;
    std::string unit;
    double smoothing = 0;
};

/// Steps a run for so many frames. Throws InputError, or Cancelled if `go_on` says no.
Film film_run(Simulation& run, const Filming& filming, std::int64_t frames,
              const std::function<bool()>& go_on);

}  // namespace throng
