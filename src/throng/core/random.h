#pragma once

#include <array>
#include <cstdint>

#include "throng/core/portable.h"

namespace throng {

/// Everything that random numbers are drawn for. Add at the end: the numbers are part of each draw.
enum class Purpose : Word {
    start_position,
    start_heading,
    obstacle_position,
    move,  ///< the turn by `randomness`, and the side of a reversal
    pick_by_trial,
    pick_from_list,
    coincident_direction,
    displaced_position,
    own_value,
    model_row,  ///< of the start file, whose values an agent that is added later takes
    script,
    first_cell_value,
    shot,  ///< whether it is fired, and whether it hits
    area_hit,
};

/// What all draws of one species at one step share.
struct RandomKey {
    std::uint64_t seed = 0;
    Word step = 0;
    Word stream = 0;  ///< 24 bits that stand for the species
};

namespace philox {
inline constexpr Word multiplier_0 = 0xd2511f53;
inline constexpr Word multiplier_1 = 0xcd9e8d57;
inline constexpr Word key_step_0 = 0x9e3779b9;
inline constexpr Word key_step_1 = 0xbb67ae85;
inline constexpr int rounds = 10;
}  // namespace philox

/// Philox4x32-10 (Salmon, Moraes, Dror and Shaw 2011).
constexpr std::array<Word, 4> philox4x32(std::array<Word, 4> counter, std::uint64_t key) {
    auto key_0 = static_cast<Word>(key);
    auto key_1 = static_cast<Word>(key >> 32U);
    for (int round = 0; round < philox::rounds; ++round) {
        const std::uint64_t a = std::uint64_t{philox::multiplier_0} * counter[0];
        const std::uint64_t b = std::uint64_t{philox::multiplier_1} * counter[2];
        counter = {static_cast<Word>(b >> 32U) ^ counter[1] ^ key_0, static_cast<Word>(b),
                   static_cast<Word>(a >> 32U) ^ counter[3] ^ key_1, static_cast<Word>(a)};
        key_0 += philox::key_step_0;
        key_1 += philox::key_step_1;
    }
    return counter;
}

constexpr Word stream_word(const RandomKey& random_key, Purpose purpose) {
    return random_key.stream << 8U | static_cast<Word>(purpose);
}

/// Four random words: a pure function of the seed, purpose, step, species and id, so neither
/// threads nor storage order can shift it. `index` tells apart several draws of one agent for one
/// purpose.
constexpr std::array<Word, 4> draw_words(const RandomKey& random_key, Purpose purpose, Word id,
                                         Word index = 0) {
    return philox4x32({id, random_key.step, stream_word(random_key, purpose), index},
                      random_key.seed);
}

/// Uniform in (0, 1).
constexpr double fraction_of(Word random) {
    return (random + 0.5) * 0x1p-32;
}

}  // namespace throng
