#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "throng/core/device.h"
#include "throng/core/random.h"
#include "throng/core/workers.h"
#include "throng/params/settings.h"
#include "throng/simulation/board.h"
#include "throng/simulation/cell_pattern.h"
#include "throng/simulation/inputs.h"

namespace throng::life {

inline constexpr const char* model_name = "life";

// A frame's species go by name.
inline constexpr Board::Holder black = 0;
inline constexpr Board::Holder white = 1;
inline constexpr std::array<const char*, Board::species_count> species_names{"black", "white"};

Schema make_schema();

/// Sums of neighbors, both ends included, with a cell's own color counted as +1.
struct Sums {
    int low = 0;
    int high = 0;

    bool holds(int sum) const { return low <= sum && sum <= high; }
    bool operator==(const Sums&) const = default;
};

/// The settings that a step needs.
struct Rules {
    /// Throws InputError.
    explicit Rules(const Settings& settings);

    /// What a cell becomes. `sum` counts white as +1 and black as −1.
    Board::Holder next(Board::Holder cell, int sum) const {
        if ((cell == Board::nobody || capture) && cell != white && birth.holds(sum)) return white;
        if ((cell == Board::nobody || capture) && cell != black && birth.holds(-sum)) return black;
        return survive.holds(cell == white ? sum : -sum) ? cell : Board::nobody;
    }

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool wraps;
    Sums birth;
    Sums survive;
    bool capture;
    std::optional<double> gaussian_width;  ///< cells; empty for eight neighbors
};

/// Writes all of `after`, which is another board of the same size.
void step_eight_neighbors(const Device& device, const Rules& rules, const Board& before,
                          Board& after);

/// For a change of agents. Throws InputError. What the board holds does not matter.
void check_cells(const Board& board, const Change& change);

/// For one that has passed its check.
void change_cells(Board& board, const Change& change, RandomKey random_key);

/// With no random fill, and with the size and the edges of the pattern's torus, if it has one.
Settings with_board_of(const CellPattern& pattern, Settings settings, Inputs& inputs);

// Both take an empty board, and throw InputError.
void place_pattern(const CellPattern& pattern, const Settings& settings, Board& board);
void fill_at_random(const Settings& settings, const Workers& workers, Board& board);

}  // namespace throng::life
