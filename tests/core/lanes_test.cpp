#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/lanes_probe.h"
#include "throng/core/buffer.h"

namespace throng {
namespace {

TEST(Lanes, DrawAndComputeLikePlainCodeOnEveryTarget) {
    constexpr Word count = 5003;
    const RandomKey random_key{0x123456789abcdefU, 77, 0xabcdef};
    for (const std::string& target : simd_targets()) {
        Device device(resolved({2, target}));
        Column random(device, count);
        Column cos(device, count);
        Column sin(device, count);
        Column log(device, count);
        Column power(device, count);
        probe_lanes(device, {random_key, count, random.data(), cos.data(), sin.data(), log.data(),
                             power.data()});
        for (Word id = 0; id < count; ++id) {
            ASSERT_EQ(random[id], draw_words(random_key, Purpose::move, id, 5)[2]) << target;
            const double turns = ((random[id] >> 8U) + 0.5) * 0x1p-23 - 1;
            ASSERT_NEAR(float_of(cos[id]), std::cos(2 * std::numbers::pi * turns), 2e-7) << target;
            ASSERT_NEAR(float_of(sin[id]), std::sin(2 * std::numbers::pi * turns), 2e-7) << target;
            ASSERT_NEAR(float_of(log[id]), std::log(turns * turns), 2e-6) << target;
            ASSERT_NEAR(float_of(power[id]) / std::exp2(32 * turns), 1, 4e-7) << target;
        }
    }
}

}  // namespace
}  // namespace throng
