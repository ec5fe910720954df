#pragma once

// Edits of agents, as they act on cells.

#include "throng/core/random.h"
#include "throng/simulation/board.h"

namespace throng::life {

/// For a change of agents. Throws InputError. What the board holds does not matter.
void check_cells(const Board& board, const Change& change);

/// For one that has passed its check.
void change_cells(Board& board, const Change& change, Dice dice);

}  // namespace throng::life
