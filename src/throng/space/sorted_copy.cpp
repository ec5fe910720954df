#include "throng/space/sorter.h"

#include <algorithm>
#include <array>

#include "throng/space/sort_kernels.h"

namespace throng {
namespace {

void sort_by_id(Word* slots, Word count, const Word* ids) {
    constexpr Word few = 16;
    if (count > few) {
        std::sort(slots, slots + count, [ids](Word a, Word b) { return ids[a] < ids[b]; });
        return;
    }
    // Counting the lower ids has no branch to mispredict. Ids are compared as signed words, less
    // 2³¹, since that vectorizes on any x86.
    std::array<std::int32_t, few> own;
    std::array<Word, few> given;
    own.fill(INT32_MAX);
    for (Word i = 0; i < count; ++i) {
        given[i] = slots[i];
        own[i] = static_cast<std::int32_t>(ids[slots[i]] ^ 0x80000000U);
    }
    for (Word i = 0; i < count; ++i) {
        Word lower = 0;
        for (const std::int32_t other : own) lower += other < own[i] ? 1 : 0;
        slots[lower] = given[i];
    }
}

}  // namespace

SortedPoints sorted_copy(Device& host, const World& world, double row_height,
                         const SortedPoints& points, std::size_t ids, std::size_t column_count) {
    const Word count = points.count();
    SortedPoints copy(host, points.dimensions, column_count);
    copy.resize(count);
    copy.row_height = row_height;
    copy.layout = GridLayout::of(world, row_height, count);
    const Word cells = copy.layout.cell_count();
    copy.starts.resize(std::size_t{cells} + 1);

    Column order(host, count);
    Word* keys = copy.columns.front().data();
    find_cell_keys(
        host,
        {world.dimensions, count, {copy.layout, nullptr, points.read_axes(0)}, nullptr, keys});
    host.sort_keys({keys, count, cells, false, order.data(), copy.starts.data()});
    host.workers().for_ranges(cells, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t cell = begin; cell < end; ++cell) {
            const Word size = copy.starts[cell + 1] - copy.starts[cell];
            if (size > 1)
                sort_by_id(order.data() + copy.starts[cell], size, points.columns[ids].data());
        }
    });
    for (std::size_t i = 0; i < copy.columns.size(); ++i)
        reorder(host, {count, order.data(), points.columns[i].data(), copy.columns[i].data()});
    return copy;
}

}  // namespace throng
