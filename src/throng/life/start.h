#pragma once

#include "throng/core/workers.h"
#include "throng/params/settings.h"
#include "throng/simulation/board.h"
#include "throng/simulation/cell_pattern.h"
#include "throng/simulation/inputs.h"

namespace throng::life {

/// With no random fill, and with the size and the edges of the pattern's torus, if it has one.
Settings with_board_of(const CellPattern& pattern, Settings settings, Inputs& inputs);

// Both take an empty board, and throw InputError.
void place_pattern(const CellPattern& pattern, const Settings& settings, Board& board);
void fill_at_random(const Settings& settings, const Workers& workers, Board& board);

}  // namespace throng::life
