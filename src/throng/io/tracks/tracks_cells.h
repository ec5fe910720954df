#pragma once

// A board in tracks.h5: each species' group has `cells`, frames × rows from the bottom × bytes,
// with cell x in bit x % 8 of byte x / 8. Each function throws hdf5::Failure.

#include "throng/io/tracks/tracks_hdf5.h"
#include "throng/simulation/board.h"

namespace throng::hdf5 {

/// The dataset, with no frames yet.
Handle create_cells(hid_t group, const Board& board);
void append_cells(hid_t dataset, const Board& board, Board::Holder species);

/// Null if the species of `frame` have no cells in the file.
std::shared_ptr<const Board> read_board(hid_t file, const Frame& frame, std::size_t index);

}  // namespace throng::hdf5
