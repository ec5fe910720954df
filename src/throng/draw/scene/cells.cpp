#include <algorithm>

#include "throng/draw/canvas.h"
#include "throng/draw/scene/scene.h"
#include "throng/simulation/board.h"

namespace throng::draw {
namespace {

// Pixels a cell.
constexpr double least_for_squares = 4;
constexpr double least_for_gaps = 7;

void draw_squares(cairo_t* cr, const Frame& frame, const Box& box, const CellBox& cells,
                  double gap) {
    const Board& board = *frame.board;
    const double side = box.width / board.width();
    for (Board::Holder species = 0; species < Board::species_count; ++species) {
        for (std::uint32_t y = cells.bottom; y < cells.top; ++y) {
            for (std::uint32_t x = cells.left; x < cells.right; ++x) {
                if (board.at(x, y) != species) continue;
                add_box(cr,
                        {box.left + (x + gap / 2) * side, box.bottom() - (y + 1 - gap / 2) * side,
                         (1 - gap) * side, (1 - gap) * side});
            }
        }
        fill(cr, rgb(frame.species[species].color));
    }
}

/// Memory follows the page's size, not the board's.
void draw_tiles(cairo_t* cr, const Frame& frame, const Box& box, const CellBox& cells,
                double pixels_a_cell) {
    const Board& board = *frame.board;
    Tiles tiles{.side = static_cast<std::uint32_t>(std::ceil(1 / pixels_a_cell))};
    tiles.first_column = cells.left / tiles.side;
    tiles.first_row = cells.bottom / tiles.side;
    tiles.columns = tiles.over(cells.right) - tiles.first_column;
    tiles.rows = tiles.over(cells.top) - tiles.first_row;
    const std::vector<std::uint8_t> shares = shares_of(board, tiles);

    // A bitmap is stretched smoothly, which would blur cells that are larger than its own.
    const int repeat = std::max(static_cast<int>(pixels_a_cell), 1);
    const int columns = static_cast<int>(tiles.columns) * repeat;
    const int rows = static_cast<int>(tiles.rows) * repeat;
    const Color first = rgb(frame.species[0].color);
    const Color second = rgb(frame.species[1].color);
    Bitmap bitmap(columns, rows);
    for (int row = 0; row < rows; ++row) {
        const std::size_t start = static_cast<std::size_t>(row / repeat) * tiles.columns;
        for (int column = 0; column < columns; ++column) {
            const std::uint8_t* tile = &shares[Board::species_count * (start + column / repeat)];
            const double held = tile[0] + tile[1];
            // The root keeps sparse cells in sight.
            if (held > 0)
                bitmap.set(column, rows - 1 - row, mix(first, second, tile[1] / held),
                           std::sqrt(std::min(held / 255, 1.0)));
        }
    }
    const double side = box.width / board.width() * tiles.side;
    bitmap.paint(cr, {box.left + tiles.first_column * side,
                      box.bottom() - (tiles.first_row + tiles.rows) * side, tiles.columns * side,
                      tiles.rows * side});
}

}  // namespace

void draw_cells(cairo_t* cr, const Frame& frame, const View& view) {
    const Box box = flat_box(frame.scenery, view);
    const ShownCells across(frame.scenery, view, 0, frame.board->width());
    const ShownCells up(frame.scenery, view, 1, frame.board->height());
    const CellBox cells{across.first, up.first, across.end, up.end};
    double pixels_a_cell = view.scale();
    double unused = 0;
    cairo_user_to_device_distance(cr, &pixels_a_cell, &unused);
    if (pixels_a_cell >= least_for_squares) {
        draw_squares(cr, frame, box, cells, pixels_a_cell >= least_for_gaps ? 0.1 : 0);
    } else {
        draw_tiles(cr, frame, box, cells, pixels_a_cell);
    }
}

}  // namespace throng::draw
