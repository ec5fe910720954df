#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/simulation/edit.h"
#include "throng/simulation/frame.h"

namespace throng {

/// The cells from (left, bottom) to before (right, top).
struct CellBox {
    std::uint32_t left = 0;
    std::uint32_t bottom = 0;
    std::uint32_t right = 0;
    std::uint32_t top = 0;

    std::uint64_t area() const { return std::uint64_t{right - left} * (top - bottom); }
};

/// Cells that are empty, or held by one of a frame's two species. Cell (x, y) is the unit square
/// with that lower left corner. Each species has a plane with a bit for each cell.
class Board {
public:
    using Bits = std::uint64_t;
    /// The index of a species in the frame, or `nobody`.
    using Holder = std::size_t;

    static constexpr std::size_t species_count = 2;
    static constexpr Holder nobody = species_count;
    /// A cell's id then fits 32 bits.
    static constexpr std::uint32_t max_side = 65536;
    static constexpr std::uint32_t word_bits = 64;

    /// An empty one. Each side is from 1 to max_side.
    Board(std::uint32_t width, std::uint32_t height);

    static double bytes_for(std::uint32_t width, std::uint32_t height);

    std::uint32_t width() const { return width_; }
    std::uint32_t height() const { return height_; }
    CellBox whole() const { return {0, 0, width_, height_}; }
    std::uint32_t id_of(std::uint32_t x, std::uint32_t y) const { return y * width_ + x; }

    /// Those whose centers lie in a region of the board.
    CellBox cells_in(const Region& region) const;

    Holder at(std::uint32_t x, std::uint32_t y) const;
    void put(std::uint32_t x, std::uint32_t y, Holder holder);

    std::uint64_t count(Holder species) const { return count(species, whole()); }
    std::uint64_t count(Holder species, const CellBox& box) const;

    /// Cell x is bit x % 64 of word x / 64, and the bits past the width are zero. The words just
    /// before and after a row may be read.
    const Bits* row(Holder species, std::uint32_t y) const { return &words_[start(species, y)]; }
    Bits* row(Holder species, std::uint32_t y) { return &words_[start(species, y)]; }
    std::size_t words_a_row() const { return words_a_row_; }
    /// The bits of a row's last word that are cells.
    Bits last_word_mask() const { return ~Bits{0} >> (words_a_row_ * word_bits - width_); }

    /// All rows, from the bottom.
    std::span<const Bits> plane(Holder species) const { return {row(species, 0), plane_words()}; }
    std::span<Bits> plane(Holder species) { return {row(species, 0), plane_words()}; }

    /// For planes from a file: whether no cell is held twice, and no bit lies past the width.
    bool is_sound() const;

private:
    std::size_t plane_words() const { return words_a_row_ * height_; }
    std::size_t start(Holder species, std::uint32_t y) const {
        return 1 + species * plane_words() + y * words_a_row_;
    }

    std::uint32_t width_;
    std::uint32_t height_;
    std::size_t words_a_row_;
    std::vector<Bits> words_;
};

/// How many agents or cells one of a frame's species has.
std::uint64_t alive_in(const Frame& frame, const SpeciesFrame& species);

/// One of the species of a frame with a board, with an agent at the center of each of its cells. It
/// has the cell's id, and heads east.
SpeciesFrame cells_as_agents(const Frame& frame, Board::Holder species);

/// Squares of `side` cells, counted from the lower left, for drawing a board coarsely. Columns and
/// rows past the board's last go on with its first.
struct Tiles {
    std::uint32_t side = 1;
    std::uint32_t first_column = 0;
    std::uint32_t first_row = 0;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;

    /// How many it takes to cover so many cells.
    std::uint32_t over(std::uint32_t cells) const { return (cells + side - 1) / side; }
};

/// For each tile, by rows from the bottom, each species' share of its cells, with 255 for all. A
/// share is 0 only where the species has no cell.
std::vector<std::uint8_t> shares_of(const Board& board, const Tiles& tiles);

}  // namespace throng
