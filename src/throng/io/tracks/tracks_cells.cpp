#include "throng/io/tracks/tracks_cells.h"

#include <algorithm>
#include <cmath>

#include "throng/io/tracks/tracks_values.h"

namespace throng::hdf5 {
namespace {

constexpr const char* cells_name = "cells";

Shape one_frame_of(const Board& board) {
    return {1, board.height(), board.words_a_row() * sizeof(Board::Bits)};
}

}  // namespace

Handle create_cells(hid_t group, const Board& board) {
    constexpr hsize_t chunk_bytes = 1U << 19U;
    Shape shape = one_frame_of(board);
    const Shape chunk{1, std::min(shape[1], chunk_bytes / shape[2]), shape[2]};
    const Shape limit{H5S_UNLIMITED, shape[1], shape[2]};
    shape[0] = 0;
    const Handle settings(H5Pcreate(H5P_DATASET_CREATE));
    check(H5Pset_obj_track_times(settings, false));
    check(H5Pset_chunk(settings, 3, chunk.data()));
    check(H5Pset_deflate(settings, 1));
    check(H5Pset_fletcher32(settings));
    const Handle space(H5Screate_simple(3, shape.data(), limit.data()));
    return Handle(
        H5Dcreate2(group, cells_name, H5T_NATIVE_UINT8, space, H5P_DEFAULT, settings, H5P_DEFAULT));
}

void append_cells(hid_t dataset, const Board& board, Board::Holder species) {
    Shape shape = shape_of(dataset);
    const hsize_t index = shape[0]++;
    check(H5Dset_extent(dataset, shape.data()));
    const Shape block = one_frame_of(board);
    check(H5Dwrite(dataset, H5T_NATIVE_UINT8, space_of(block), select_rows(dataset, index, block),
                   H5P_DEFAULT, board.plane(species).data()));
}

std::shared_ptr<const Board> read_board(hid_t file, const Frame& frame, std::size_t index) {
    if (frame.species.size() != Board::species_count) return nullptr;
    std::shared_ptr<Board> board;
    for (Board::Holder species = 0; species < Board::species_count; ++species) {
        const Handle group(H5Gopen2(file, frame.species[species].name.c_str(), H5P_DEFAULT));
        if (!board && check(H5Lexists(group, cells_name, H5P_DEFAULT)) == 0) return nullptr;
        const Handle dataset = open_dataset(group, cells_name);
        const Shape shape = shape_of(dataset);
        if (!board) {
            const Point& size = frame.scenery.size;
            for (const double side : {size[0], size[1]})
                require(side == std::floor(side) && side <= Board::max_side);
            const auto width = static_cast<std::uint32_t>(size[0]);
            const auto height = static_cast<std::uint32_t>(size[1]);
            // Deflate shrinks nothing more than about a thousand times.
            require(Board::bytes_for(width, height) <= 4096 * stored_bytes(dataset));
            board = std::make_shared<Board>(width, height);
        }
        const Shape block = one_frame_of(*board);
        require(shape.size() == 3 && index < shape[0] &&
                shape == Shape{shape[0], block[1], block[2]});
        check(H5Dread(dataset, H5T_NATIVE_UINT8, space_of(block),
                      select_rows(dataset, index, block), H5P_DEFAULT,
                      board->plane(species).data()));
    }
    require(frame.scenery.dimensions == 2 && board->is_sound());
    return board;
}

}  // namespace throng::hdf5
