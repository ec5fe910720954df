#include "throng/simulation/board.h"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using Bits = Board::Bits;

std::size_t words_for(std::uint32_t width) {
    return (width + Board::word_bits - 1) / Board::word_bits;
}

/// Without the processor's own instruction, which a portable build lacks, std::popcount is a call.
std::uint64_t ones_in(Bits bits) {
    bits -= bits >> 1U & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2U & 0x3333333333333333U);
    bits = (bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU;
    return bits * 0x0101010101010101U >> 56U;
}

}  // namespace

Board::Board(std::uint32_t width, std::uint32_t height)
    : width_(width),
      height_(height),
      words_a_row_(words_for(width)),
      words_(species_count * plane_words() + 2) {}

double Board::bytes_for(std::uint32_t width, std::uint32_t height) {
    return static_cast<double>(species_count * sizeof(Bits) * words_for(width)) * height;
}

CellBox Board::cells_in(const Region& region) const {
    const auto first = [](double low, std::uint32_t side) {
        return static_cast<std::uint32_t>(std::clamp<double>(std::ceil(low - 0.5), 0, side));
    };
    const auto end = [](double high, std::uint32_t side) {
        return static_cast<std::uint32_t>(std::clamp<double>(std::floor(high + 0.5), 0, side));
    };
    return {first(region.low[0], width_), first(region.low[1], height_),
            end(region.high[0], width_), end(region.high[1], height_)};
}

Board::Holder Board::at(std::uint32_t x, std::uint32_t y) const {
    for (Holder species = 0; species < species_count; ++species)
        if ((row(species, y)[x / word_bits] >> x % word_bits & 1U) != 0) return species;
    return nobody;
}

void Board::put(std::uint32_t x, std::uint32_t y, Holder holder) {
    const Bits bit = Bits{1} << x % word_bits;
    for (Holder species = 0; species < species_count; ++species) {
        Bits& word = row(species, y)[x / word_bits];
        word = species == holder ? word | bit : word & ~bit;
    }
}

std::uint64_t Board::count(Holder species, const CellBox& box) const {
    if (box.left == box.right) return 0;
    const std::uint32_t first = box.left / word_bits;
    const std::uint32_t last = (box.right - 1) / word_bits;
    const Bits from_left = ~Bits{0} << box.left % word_bits;
    const Bits up_to_right = ~Bits{0} >> (word_bits - 1 - (box.right - 1) % word_bits);
    std::uint64_t total = 0;
    for (std::uint32_t y = box.bottom; y < box.top; ++y) {
        const Bits* words = row(species, y);
        Bits mask = from_left;
        for (std::uint32_t word = first; word < last; ++word, mask = ~Bits{0})
            total += ones_in(words[word] & mask);
        total += ones_in(words[last] & mask & up_to_right);
    }
    return total;
}

bool Board::is_sound() const {
    for (std::uint32_t y = 0; y < height_; ++y) {
        const Bits* one = row(0, y);
        const Bits* other = row(1, y);
        const std::size_t last = words_a_row_ - 1;
        if (((one[last] | other[last]) & ~last_word_mask()) != 0) return false;
        for (std::size_t word = 0; word <= last; ++word)
            if ((one[word] & other[word]) != 0) return false;
    }
    return true;
}

std::uint64_t alive_in(const Frame& frame, const SpeciesFrame& species) {
    if (!frame.board) return species.ids.size();
    return frame.board->count(static_cast<Board::Holder>(&species - frame.species.data()));
}

SpeciesFrame cells_as_agents(const Frame& frame, Board::Holder species) {
    const Board& board = *frame.board;
    SpeciesFrame agents = frame.species[species];
    for (std::uint32_t y = 0; y < board.height(); ++y) {
        for (std::uint32_t x = 0; x < board.width(); ++x) {
            if (board.at(x, y) != species) continue;
            agents.ids.push_back(board.id_of(x, y));
            agents.positions.insert(agents.positions.end(), {x + 0.5, y + 0.5});
            agents.headings.insert(agents.headings.end(), {1, 0});
        }
    }
    return agents;
}

namespace {

constexpr std::uint8_t whole_tile = 255;

/// Rounded up, so that a single cell shows.
std::uint8_t share_of(std::uint64_t held, std::uint64_t area) {
    if (held >= area) return whole_tile;
    return static_cast<std::uint8_t>((whole_tile * held + area - 1) / area);
}

}  // namespace

std::vector<std::uint8_t> shares_of(const Board& board, const Tiles& tiles) {
    std::vector<std::uint8_t> shares(Board::species_count * tiles.columns * tiles.rows);
    std::uint8_t* next = shares.data();
    for (std::uint32_t row = 0; row < tiles.rows; ++row) {
        CellBox box{.bottom = (tiles.first_row + row) % tiles.over(board.height()) * tiles.side};
        box.top = std::min(box.bottom + tiles.side, board.height());
        box.left = tiles.first_column % tiles.over(board.width()) * tiles.side;
        for (std::uint32_t column = 0; column < tiles.columns; ++column) {
            box.right = std::min(box.left + tiles.side, board.width());
            if (tiles.side == 1) {
                const Board::Holder holder = board.at(box.left, box.bottom);
                if (holder != Board::nobody) next[holder] = whole_tile;
            } else {
                for (Board::Holder species = 0; species < Board::species_count; ++species)
                    next[species] = share_of(board.count(species, box), box.area());
            }
            next += Board::species_count;
            box.left = box.right == board.width() ? 0 : box.right;
        }
    }
    return shares;
}

}  // namespace throng
