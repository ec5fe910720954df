#pragma once

#include <cstdint>
#include <string_view>

namespace throng {

/// Folds `word` into `hash`, with the constants of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
    std::uint64_t z = (hash ^ word) + 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
}

constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
    return hash;
}

}  // namespace throng
