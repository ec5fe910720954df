#include "throng/studio/painted_cells.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "throng/simulation/board.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

constexpr std::size_t most_painted_rows = 1'000'000;

/// The species by cell id; empty for an erased cell.
using Holders = std::map<std::int64_t, std::string>;

/// The x and y of its first cell, and its length.
using Row = std::array<std::int64_t, 3>;

/// False if the edit is no painting.
bool note_painting(const Change& change, std::int64_t width, Holders& holders) {
    const auto* added = std::get_if<AddAgents>(&change);
    const auto* removed = std::get_if<RemoveAgents>(&change);
    if (added) {
        for (const Point& place : added->positions)
            holders[static_cast<std::int64_t>(place[1]) * width +
                    static_cast<std::int64_t>(place[0])] = added->species;
    }
    if (removed)
        for (const std::uint32_t id : removed->ids) holders[id].clear();
    return added != nullptr || removed != nullptr;
}

}  // namespace

void describe_hand_edits(const Timeline& timeline, Value::Table& recipe) {
    const auto width = static_cast<std::int64_t>(timeline.world().size[0]);
    Holders holders;
    std::int64_t others = 0;
    for (const Edit* edit : timeline.journal().hand_edits(timeline.present()))
        if (!timeline.has_board() || edit->step > 0 || !note_painting(edit->change, width, holders))
            ++others;
    std::map<std::string, std::vector<Row>> rows;
    for (const auto& [id, species] : holders) {
        std::vector<Row>& own = rows[species];
        const auto [x, y] = std::pair(id % width, id / width);
        if (own.empty() || own.back()[1] != y || own.back()[0] + own.back()[2] != x)
            own.push_back({x, y, 0});
        ++own.back()[2];
    }
    recipe.set("painted", list_of(rows, [](const auto& group) {
                   const auto describe_row = [](const Row& row) { return list_of(row); };
                   return object({{"species", group.first.empty() ? Value() : Value(group.first)},
                                  {"rows", list_of(group.second, describe_row)}});
               }));
    recipe.set("handEdits", others);
}

std::vector<Change> painting_of(const RequestPart& painted, const ScenarioRun& started) {
    if (painted.is_null() || painted.items(Board::species_count + 1).empty()) return {};
    const Frame frame = started.frame();
    if (!frame.board) return {};
    const Board& board = *frame.board;
    std::vector<Change> edits;
    for (const RequestPart& group : painted.items(Board::species_count + 1)) {
        // To be erased a cell is first taken, so it does not matter who held it.
        const bool erases = group["species"].is_null();
        AddAgents added{erases ? frame.species[0].name : group["species"].text()};
        RemoveAgents removed{added.species};
        for (const RequestPart& row : group["rows"].items(most_painted_rows)) {
            const std::vector<RequestPart> numbers = row.items(3);
            if (numbers.size() < 3) row.expected("x, y and a length");
            const auto number = [&](std::size_t index) {
                return static_cast<std::uint32_t>(numbers[index].whole(0, Board::max_side));
            };
            const std::uint32_t y = number(1);
            const std::uint32_t end = std::min(number(0) + number(2), board.width());
            for (std::uint32_t x = number(0); x < end && y < board.height(); ++x) {
                added.positions.push_back({x + 0.5, y + 0.5, 0});
                removed.ids.push_back(board.id_of(x, y));
            }
        }
        if (added.positions.empty()) continue;
        edits.emplace_back(std::move(added));
        if (erases) edits.emplace_back(std::move(removed));
    }
    return edits;
}

}  // namespace throng::studio
