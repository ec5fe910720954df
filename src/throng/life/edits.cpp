#include "throng/life/rules.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/simulation/edit_checks.h"

namespace throng::life {
namespace {

Board::Holder species_named(const std::string& name) {
    for (const Board::Holder species : {black, white})
        if (name == species_names[species]) return species;
    throw InputError(fmt::format("there is no species {}; {}", to_toml(name),
                                 suggest(name, {species_names.begin(), species_names.end()})));
}

CellBox box_of(const Board& board, const ScatterAgents& edit) {
    return edit.region ? board.cells_in(*edit.region) : board.whole();
}

void paint(Board& board, const AddAgents& edit) {
    const Board::Holder species = species_named(edit.species);
    for (const Point& at : edit.positions) {
        board.put(std::min(static_cast<std::uint32_t>(at[0]), board.width() - 1),
                  std::min(static_cast<std::uint32_t>(at[1]), board.height() - 1), species);
    }
}

void erase(Board& board, const RemoveAgents& edit) {
    const Board::Holder species = species_named(edit.species);
    for (const std::uint32_t id : edit.ids) {
        const std::uint32_t x = id % board.width();
        const std::uint32_t y = id / board.width();
        if (board.at(x, y) == species) board.put(x, y, Board::nobody);
    }
}

void scatter(Board& board, const ScatterAgents& edit, RandomKey random_key) {
    const Board::Holder species = species_named(edit.species);
    const CellBox box = box_of(board, edit);
    const auto take = [&](std::uint32_t x, std::uint32_t y) {
        const bool is_empty = board.at(x, y) == Board::nobody;
        if (is_empty) board.put(x, y, species);
        return is_empty;
    };
    if (edit.count >= box.area() - board.count(black, box) - board.count(white, box)) {
        for (std::uint32_t y = box.bottom; y < box.top; ++y)
            for (std::uint32_t x = box.left; x < box.right; ++x) take(x, y);
        return;
    }
    // Stream 0 is the start's. The corner keeps two regions from getting the same figure.
    random_key.stream = static_cast<Word>(species) + 1;
    const Word corner = board.id_of(box.left, box.bottom);
    const auto between = [](std::uint32_t low, std::uint32_t high, Word random) {
        return low + static_cast<std::uint32_t>(std::uint64_t{high - low} * random >> 32U);
    };
    std::uint32_t left = edit.count;
    for (std::uint64_t trial = 0; left > 0; ++trial) {
        const auto random =
            draw_words(random_key, Purpose::start_position, static_cast<Word>(trial),
                       corner + static_cast<Word>(trial >> 32U));
        if (take(between(box.left, box.right, random[0]), between(box.bottom, box.top, random[1])))
            --left;
    }
}

void check(const Board& board, const AddAgents& edit) {
    species_named(edit.species);
    for (const Point& at : edit.positions) {
        if (at[0] >= 0 && at[0] <= board.width() && at[1] >= 0 && at[1] <= board.height()) continue;
        throw InputError(fmt::format("({}, {}) is outside the board, whose size is [{}, {}]", at[0],
                                     at[1], board.width(), board.height()));
    }
}

void check(const Board& board, const ScatterAgents& edit) {
    species_named(edit.species);
    check_scatter(edit, {1.0 * board.width(), 1.0 * board.height(), 0}, 2);
    const std::uint64_t room = box_of(board, edit).area();
    if (edit.count <= room) return;
    throw InputError(fmt::format("the {} has {} cells, and no room for {}",
                                 edit.region ? "region" : "board", room, edit.count));
}

void check(const Board& board, const RemoveAgents& edit) {
    species_named(edit.species);
    const std::uint64_t cells = board.whole().area();
    for (const std::uint32_t id : edit.ids)
        if (id >= cells)
            throw InputError(fmt::format("no cell has the id {}; the last is {}", id, cells - 1));
}

}  // namespace

void check_cells(const Board& board, const Change& change) {
    check_needs_no_state(change, "life");
    if (const auto* added = std::get_if<AddAgents>(&change)) {
        check(board, *added);
    } else if (const auto* removed = std::get_if<RemoveAgents>(&change)) {
        check(board, *removed);
    } else if (const auto* scattered = std::get_if<ScatterAgents>(&change)) {
        check(board, *scattered);
    } else {
        throw InputError("cells cannot be moved; remove them, and add others");
    }
}

void change_cells(Board& board, const Change& change, RandomKey random_key) {
    if (const auto* added = std::get_if<AddAgents>(&change)) paint(board, *added);
    if (const auto* removed = std::get_if<RemoveAgents>(&change)) erase(board, *removed);
    if (const auto* scattered = std::get_if<ScatterAgents>(&change))
        scatter(board, *scattered, random_key);
}

}  // namespace throng::life
