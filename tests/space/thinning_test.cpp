#include "throng/space/sorter.h"

#include <gmock/gmock.h>

#include "throng/core/random.h"

namespace throng {
namespace {

TEST(Thinning, KeepsExactlyTheUnmarkedRows) {
    Device device(resolved({1}));
    for (const double share : {0.0, 0.002, 0.3, 0.99, 1.0}) {
        constexpr Word count = 3001;
        SortedPoints points(device, 2, 2);
        points.resize(count);
        std::vector<Word> dropped(count);
        std::vector<Word> expected;
        for (Word slot = 0; slot < count; ++slot) {
            points.set_place(slot, {slot, ~slot, 0});
            dropped[slot] = fraction_of(draw_words({}, Purpose::move, slot)[0]) < share ? 1 : 0;
            if (dropped[slot] == 0) expected.push_back(slot);
        }
        thin_out(points, dropped.data());

        std::vector<Word> kept;
        for (Word slot = 0; slot < points.count(); ++slot) {
            kept.push_back(points.place(slot)[0]);
            ASSERT_EQ(points.place(slot)[1], ~kept.back());
        }
        std::sort(kept.begin(), kept.end());
        EXPECT_EQ(kept, expected) << share;
    }
}

}  // namespace
}  // namespace throng
