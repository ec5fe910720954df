#pragma once

// A board of cells, as the page sees and paints it.

#include <optional>

#include "throng/simulation/board.h"
#include "throng/studio/protocol/envelope.h"
#include "throng/studio/protocol/request_part.h"
#include "throng/studio/timeline/timeline.h"

namespace throng::studio {

/// The part in `window`, or all of it, in tiles as fine as a frame has room for. In a wrapped world
/// the window may reach past the edges.
Value describe_board(const Frame& frame, const std::optional<Region>& window, Body& body);

/// The whole board as RLE. Throws InputError if there is none, or the page could not take it.
std::string board_text(const Frame& frame);

/// Carries out a change of the kind "paint". Throws InputError.
void paint_cells(Timeline& timeline, const RequestPart& change);

}  // namespace throng::studio
