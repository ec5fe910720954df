#include "throng/studio/views/cells.h"

#include <algorithm>
#include <cmath>

#include "throng/formats/pattern/pattern_file.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

constexpr std::uint32_t most_tiles = 1024;  // along a side
constexpr std::size_t most_stamps = 256;
constexpr std::int64_t widest_brush = 32;

/// Cells along one axis, which may go on past its end.
struct Stretch {
    std::uint32_t first;
    std::uint32_t count;
};

Stretch stretch_of(double low, double high, std::uint32_t side, bool wraps) {
    low = std::floor(low);
    high = std::ceil(high);
    if (!wraps) {
        low = std::clamp(low, 0.0, side - 1.0);
        high = std::min<double>(high, side);
    }
    if (!(high - low < side)) return {0, side};
    const double rest = std::fmod(low, side);
    return {static_cast<std::uint32_t>(rest < 0 ? rest + side : rest),
            static_cast<std::uint32_t>(std::max(high - low, 1.0))};
}

/// The ids of the cells under a square brush, rising.
std::vector<std::uint32_t> cells_under(const Frame& frame, const std::vector<Point>& centers,
                                       std::int64_t brush) {
    const Board& board = *frame.board;
    const auto along = [&](double center, std::int64_t side) {
        const double within = std::clamp(center, -2.0 * Board::max_side, 2.0 * Board::max_side);
        const auto first =
            static_cast<std::int64_t>(std::floor(within - static_cast<double>(brush - 1) / 2));
        std::vector<std::uint32_t> cells;
        for (std::int64_t cell = first; cell < first + brush; ++cell)
            if (frame.scenery.wraps || (cell >= 0 && cell < side))
                cells.push_back(static_cast<std::uint32_t>((cell % side + side) % side));
        return cells;
    };
    std::vector<std::uint32_t> ids;
    for (const Point& center : centers) {
        const std::vector<std::uint32_t> columns = along(center[0], board.width());
        for (const std::uint32_t y : along(center[1], board.height()))
            for (const std::uint32_t x : columns) ids.push_back(board.id_of(x, y));
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

/// Only for the cells that change, which keeps the log short.
std::vector<Change> edits_for(const Frame& frame, const RequestPart& change) {
    if (!frame.board) throw InputError("this model has no cells to paint");
    const Board& board = *frame.board;
    const bool erases = change["species"].is_null();
    AddAgents added{erases ? "" : change["species"].text()};
    std::array<RemoveAgents, Board::species_count> removed;
    for (const std::uint32_t id : cells_under(frame, change["centers"].points(most_stamps),
                                              change["brush"].whole(1, widest_brush))) {
        const std::uint32_t x = id % board.width();
        const std::uint32_t y = id / board.width();
        const Board::Holder holder = board.at(x, y);
        if (erases && holder != Board::nobody) {
            removed[holder].species = frame.species[holder].name;
            removed[holder].ids.push_back(id);
        }
        if (!erases && (holder == Board::nobody || frame.species[holder].name != added.species))
            added.positions.push_back({x + 0.5, y + 0.5, 0});
    }
    std::vector<Change> edits;
    if (!added.positions.empty()) edits.emplace_back(std::move(added));
    for (RemoveAgents& edit : removed)
        if (!edit.ids.empty()) edits.emplace_back(std::move(edit));
    return edits;
}

}  // namespace

Value describe_board(const Frame& frame, const std::optional<Region>& window, Body& body) {
    if (!frame.board) return {};
    const Board& board = *frame.board;
    const Region seen = window.value_or(Region{.high = frame.scenery.size});
    const Stretch x = stretch_of(seen.low[0], seen.high[0], board.width(), frame.scenery.wraps);
    const Stretch y = stretch_of(seen.low[1], seen.high[1], board.height(), frame.scenery.wraps);
    Tiles tiles;
    while (tiles.over(std::max(x.count, y.count)) > most_tiles) tiles.side *= 2;
    tiles.first_column = x.first / tiles.side;
    tiles.first_row = y.first / tiles.side;
    // The first tile may be seen only in part, and the one at the board's edge may be narrow.
    tiles.columns = std::min(tiles.over(x.count) + 2, tiles.over(board.width()));
    tiles.rows = std::min(tiles.over(y.count) + 2, tiles.over(board.height()));
    return object({{"side", whole(tiles.side)},
                   {"firstColumn", whole(tiles.first_column)},
                   {"firstRow", whole(tiles.first_row)},
                   {"columns", whole(tiles.columns)},
                   {"rows", whole(tiles.rows)},
                   {"shares", body.add(shares_of(board, tiles))}});
}

std::string board_text(const Frame& frame) {
    constexpr std::size_t max_file_bytes = 100'000'000;  // as for a dropped file
    if (!frame.board) throw InputError("this model has no cells to save");
    std::string text;
    const auto append = [&](std::string_view piece) {
        if (text.size() + piece.size() > max_file_bytes) {
            throw InputError(
                "the cells take over 100 MB; save the replay, and run it with --out for final.rle");
        }
        text += piece;
    };
    write_rle(append, frame);
    return text;
}

void paint_cells(Timeline& timeline, const RequestPart& change) {
    // The frame must be gone by the edit, which would otherwise copy the board.
    const std::vector<Change> edits = edits_for(timeline.played().frame(), change);
    for (const Change& edit : edits) timeline.edit(edit, false);
}

}  // namespace throng::studio
