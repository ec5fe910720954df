#pragma once

#include <optional>

#include "throng/report/document.h"
#include "throng/simulation/frame.h"

namespace throng::report {

/// The same agents in a square or cube just around them. Nothing where they fill much of the
/// world, or it has more to show than agents.
std::optional<Frame> close_up(const Frame& frame);

/// Gives the picture its image. If that is a close-up, the caption is made to say so.
void draw_into(Picture& picture, const Frame& frame);

}  // namespace throng::report
