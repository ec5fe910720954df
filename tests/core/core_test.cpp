#include "throng/core/random.h"

#include <gmock/gmock.h>

#include <cmath>
#include <condition_variable>
#include <mutex>
#include <numbers>

#include "throng/core/exponential.h"
#include "throng/core/trig.h"
#include "throng/core/workers.h"

namespace throng {
namespace {

// The known answers that the authors of Philox publish.
TEST(Philox, GivesTheKnownAnswers) {
    EXPECT_THAT(philox4x32({}, 0),
                testing::ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
    EXPECT_THAT(philox4x32({~0U, ~0U, ~0U, ~0U}, ~std::uint64_t{0}),
                testing::ElementsAre(0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd));
}

TEST(Trig, MatchesTheStandardLibrary) {
    for (int i = -3000; i <= 3000; ++i) {
        const double turns = i / 1237.0;
        const double radians = 2 * std::numbers::pi * turns;
        EXPECT_NEAR(cos_sin(turns).cos, std::cos(radians), 1e-14);
        EXPECT_NEAR(cos_sin(turns).sin, std::sin(radians), 1e-14);
        EXPECT_NEAR(
            std::remainder(angle_of(3 * std::cos(radians), 3 * std::sin(radians)) - turns, 1), 0,
            1e-14);
    }
    EXPECT_EQ(cos_sin(0.25).cos, 0);
    EXPECT_EQ(cos_sin(0.5).cos, -1);
}

TEST(Exponential, MatchesTheStandardLibrary) {
    for (int i = -7000; i <= 7000; ++i) {
        const double x = i * 0.09999;
        ASSERT_NEAR(exponential(x) / std::exp(x), 1, 3 * 0x1p-52) << x;
    }
    EXPECT_EQ(exponential(0), 1);
    EXPECT_EQ(exponential(-1e300), 0);
}

TEST(Workers, SevenThreadsReallyRunAtOnce) {
    std::mutex mutex;
    std::condition_variable all_here;
    int arrived = 0;
    int met = 0;
    Workers(7).for_each(7, [&](std::size_t) {
        std::unique_lock lock(mutex);
        ++arrived;
        all_here.notify_all();
        if (all_here.wait_for(lock, std::chrono::seconds(60), [&] { return arrived == 7; })) ++met;
    });
    EXPECT_EQ(met, 7);
}

}  // namespace
}  // namespace throng
