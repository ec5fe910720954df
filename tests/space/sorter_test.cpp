#include "throng/space/sorter.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "throng/core/random.h"

namespace throng {
namespace {

Word plain_cell(const GridLayout& layout, const Place& place) {
    std::uint64_t cell = 0;
    for (int axis = 2; axis >= 0; --axis) {
        const std::uint64_t folded = static_cast<Word>(place[axis] << layout.fold[axis]);
        cell = cell * layout.cells[axis] + (folded * layout.cells[axis] >> 32U);
    }
    return static_cast<Word>(cell);
}

void expect_stable_sorts(const World& world, int threads) {
    constexpr Word count = 30001;
    Device device(resolved({threads}));
    SortedPoints points(device, world.dimensions, world.dimensions + 1);
    points.resize(count);
    Column dropped(device, count);
    Sorter sorter(device);
    // First from no order at all, then after short moves, and last with some points dropped.
    for (Word round = 0; round < 3; ++round) {
        std::vector<std::pair<Place, Word>> expected;
        for (Word slot = 0; slot < count; ++slot) {
            const auto random = draw_words({1, round}, Purpose::move, slot);
            Place place = points.place(slot);
            for (int axis = 0; axis < world.dimensions; ++axis)
                place[axis] += random[axis] >> (round == 0 ? 0U : 9U);
            points.set_place(slot, place);
            points.columns.back()[slot] = slot;
            dropped[slot] = round == 2 && slot % 997 == 0 ? 1 : 0;
            if (dropped[slot] == 0) expected.emplace_back(place, slot);
        }
        sorter.sort(world, 3, points, dropped.data());
        std::stable_sort(expected.begin(), expected.end(), [&](const auto& a, const auto& b) {
            return plain_cell(points.layout, a.first) < plain_cell(points.layout, b.first);
        });
        ASSERT_EQ(points.count(), expected.size());
        for (Word slot = 0; slot < points.count(); ++slot) {
            ASSERT_EQ(std::pair(points.place(slot), points.columns.back()[slot]), expected[slot]);
            const Word cell = plain_cell(points.layout, points.place(slot));
            ASSERT_TRUE(points.starts[cell] <= slot && slot < points.starts[cell + 1]);
        }
        EXPECT_TRUE(
            std::is_sorted(points.starts.data(), points.starts.data() + points.starts.size()));
        EXPECT_LE(points.layout.cell_count(), 2 * count);
    }
}

TEST(Sorter, ACopyIsOrderedByCellAndThenById) {
    constexpr Word count = 20000;
    Device device(resolved({3}));
    SortedPoints points(device, 2, 3);
    points.resize(count);
    std::vector<std::pair<Place, Word>> expected;
    for (Word slot = 0; slot < count; ++slot) {
        const auto random = draw_words({1, 0}, Purpose::move, slot);
        const Word crowding = slot % 4;  // cells then hold from none to dozens
        const Word id = ~0U - slot * 2654435761U;
        points.set_place(slot, {random[0] >> crowding, random[1] >> crowding, 0});
        points.columns[2][slot] = id;
        expected.emplace_back(points.place(slot), id);
    }
    const SortedPoints copy = sorted_copy(device, World::of({2, {150, 100}}), 3, points, 2, 3);
    std::sort(expected.begin(), expected.end(), [&](const auto& a, const auto& b) {
        return std::pair(plain_cell(copy.layout, a.first), a.second) <
               std::pair(plain_cell(copy.layout, b.first), b.second);
    });
    for (Word slot = 0; slot < count; ++slot) {
        ASSERT_EQ(std::pair(copy.place(slot), copy.columns[2][slot]), expected[slot]);
        const Word cell = plain_cell(copy.layout, copy.place(slot));
        ASSERT_TRUE(copy.starts[cell] <= slot && slot < copy.starts[cell + 1]);
    }
}

TEST(Sorter, EqualsAStableSortOnAnyThreads) {
    for (const int threads : {1, 2, 7}) {
        expect_stable_sorts(World::of({2, {300, 200}}), threads);
        expect_stable_sorts(World::of({2, {1e6, 4}}), threads);
        expect_stable_sorts(World::of({3, {50, 5000, 20}}), threads);
    }
}

}  // namespace
}  // namespace throng
