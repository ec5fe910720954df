#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "throng/core/workers.h"

namespace throng {

/// The means of the N numbers that `terms(i)` gives, for i below `count`, which must not be 0.
template <std::size_t N, class Terms>
std::array<double, N> means(const Workers& workers, std::size_t count, const Terms& terms) {
    // Addition of doubles is not associative, so blocks have a fixed size and are added in order:
    // the total then has the same bits on any number of threads.
    constexpr std::size_t block_size = 4096;
    using Sums = std::array<double, N>;
    const auto add = [](Sums& sums, const Sums& more) {
        for (std::size_t part = 0; part < N; ++part) sums[part] += more[part];
    };
    std::vector<Sums> blocks((count + block_size - 1) / block_size);
    workers.for_each(blocks.size(), [&](std::size_t block) {
        Sums sums{};
        const std::size_t end = std::min(count, (block + 1) * block_size);
        for (std::size_t i = block * block_size; i < end; ++i) add(sums, terms(i));
        blocks[block] = sums;
    });
    Sums total{};
    for (const Sums& sums : blocks) add(total, sums);
    for (double& part : total) part /= static_cast<double>(count);
    return total;
}

}  // namespace throng
