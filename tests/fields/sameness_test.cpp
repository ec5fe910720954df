#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "fields/crowd.h"
#include "support/gpu.h"
#include "throng/core/hash.h"

namespace throng {
namespace {

Crowd sorted_by_row(const Crowd& crowd) {
    std::vector<Word> order(crowd.count());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](Word a, Word b) { return crowd.position[1][a] < crowd.position[1][b]; });
    Crowd sorted;
    for (const Word i : order) {
        sorted.add(crowd.place(i));
        if (!crowd.amount.empty()) sorted.amount.push_back(crowd.amount[i]);
    }
    return sorted;
}

FieldPlan battle_plan(const World& world) {
    return {Lattice::of(world, 1, 8),
            2,
            {{0, {{1, 1.5}}},
             {0, {{0.01, 8}, {-0.05, 1.5}}},
             {1, {{0.01, 8}}},
             {1, {{0.01, 8}, {-0.04, 2}}}}};
}

/// Covers every node, and all that agents can read.
std::uint64_t hash_fields(Device& device, const World& world, bool sorted) {
    FieldSet set(device, world, battle_plan(world));
    std::vector crowds{Crowd::random(world, 20'001, 1), Crowd::random(world, 777, 2, true)};
    if (sorted) crowds = {sorted_by_row(crowds[1]), sorted_by_row(crowds[0])};
    const Crowd readers = Crowd::random(world, 333, 3);
    for (int round = 0; round < 2; ++round) {
        spread_crowds(device, set, 0, crowds);
        spread_crowds(device, set, 1, {Crowd::random(world, 50, 4 + round, true)});
        set.convolve();
    }
    std::uint64_t hash = 0;
    for (std::size_t field = 0; field < set.plan().fields.size(); ++field) {
        hash = mix(hash, bits_of(largest_of(device, set, field)));
        for (const float value : nodes_of(device, set, field)) hash = mix(hash, bits_of(value));
        for (const auto& column : read_field(device, set, field, readers, sorted_by_row(readers)))
            for (const float value : column) hash = mix(hash, bits_of(value));
    }
    return hash;
}

TEST(SameFields, ForAnyTargetThreadCountAndOrderOfAgents) {
    for (const auto& [wraps, golden] :
         {std::pair{true, UINT64_C(0xbf345c87d620aeef)}, {false, UINT64_C(0x02474776e8ff7eaf)}}) {
        for (const std::string& target : simd_targets()) {
            for (const int threads : {1, 2, 7}) {
                Device device(resolved({threads, target}));
                for (const bool sorted : {false, true}) {
                    const std::uint64_t hash =
                        hash_fields(device, flat_world(360, 135, wraps), sorted);
                    ASSERT_EQ(hash, golden) << std::hex << hash << ' ' << target << ' ' << threads;
                }
            }
        }
    }
}

TEST(SameFields, OnAGpu) {
    SKIP_WITHOUT_GPU();
    const std::unique_ptr<Device> gpu = open_gpu(resolved({.device = "cuda"}));
    Device host(resolved({}));
    for (const bool wraps : {true, false}) {
        // The last two are too long for a block's shared memory.
        for (const auto& [width, height] : {std::array{1, 1},
                                            {2, 3},
                                            {3, 2},
                                            {15, 27},
                                            {32, 32},
                                            {360, 135},
                                            {1024, 1024},
                                            {6000, 5},
                                            {8000, 9},
                                            {10, 6250}}) {
            const World world = flat_world(width, height, wraps);
            EXPECT_EQ(hash_fields(*gpu, world, false), hash_fields(host, world, true))
                << width << ' ' << height << (wraps ? " wrap" : " walls");
        }
    }
}

}  // namespace
}  // namespace throng
