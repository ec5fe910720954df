#include "throng/space/sorter.h"

#include <algorithm>
#include <numeric>

#include "throng/space/sort_kernels.h"

namespace throng {
namespace {

constexpr std::size_t block_size = 512;
constexpr std::size_t least_band_size = 4096;
constexpr std::size_t bands_per_thread = 2;

}  // namespace

Sorter::Sorter(Device& device) : device_(&device), keys_(device), order_(device) {}

void Sorter::sort(const World& world, double row_height, SortedPoints& points,
                  const Word* dropped) {
    const Word count = points.count();
    points.row_height = row_height;
    points.layout = GridLayout::of(world, row_height, count);
    const Word cell_count = points.layout.cell_count();
    points.starts.resize(std::size_t{cell_count} + 1);
    keys_.resize(count);
    order_.resize(count);

    find_cell_keys(*device_, {world.dimensions, count, points.grid(), dropped, keys_.data()});
    const Word kept = count_into_cells(cell_count, points.starts);

    // The keys have served, so their column is the spare through which the others pass.
    for (Column& column : points.columns) {
        keys_.resize(kept);
        gather_column(*device_, {kept, order_.data(), column.data(), keys_.data()});
        column.swap(keys_);
    }
    // The layout follows the count, and a loaded checkpoint must find the same one.
    if (kept < count && !(points.layout == GridLayout::of(world, row_height, kept)))
        sort(world, row_height, points);
}

template <class Visit>
void Sorter::for_each_key_in(KeyRange band, const Visit& visit) const {
    const Word* keys = keys_.data();
    for (std::size_t block = 0; block < block_ranges_.size(); ++block) {
        const KeyRange range = block_ranges_[block];
        if (range.high < band.low || range.low > band.high) continue;
        const auto end = static_cast<Word>(std::min(keys_.size(), (block + 1) * block_size));
        for (auto slot = static_cast<Word>(block * block_size); slot < end; ++slot)
            if (keys[slot] - band.low <= band.high - band.low) visit(slot, keys[slot]);
    }
}

// Each thread owns a band of cells. Agents move little in a step, so a band finds its points in a
// few blocks of slots, and no thread needs a histogram of its own.
Word Sorter::count_into_cells(Word cell_count, Column& starts) {
    const Workers& workers = device_->workers();
    const std::size_t count = keys_.size();
    const std::size_t wanted = workers.threads() == 1 ? 1 : bands_per_thread * workers.threads();
    const std::size_t bands = std::clamp<std::size_t>(count / least_band_size, 1,
                                                      std::min<std::size_t>(wanted, cell_count));
    const auto band_at = [&](std::size_t band) {
        return KeyRange{static_cast<Word>(std::uint64_t{cell_count} * band / bands),
                        static_cast<Word>(std::uint64_t{cell_count} * (band + 1) / bands - 1)};
    };

    block_ranges_.assign((count + block_size - 1) / block_size, {0, cell_count});
    if (bands > 1) {
        workers.for_each(block_ranges_.size(), [&](std::size_t block) {
            std::int32_t low = INT32_MAX;  // signed, since that vectorizes on any x86
            std::int32_t high = 0;
            const std::size_t end = std::min(count, (block + 1) * block_size);
            for (std::size_t slot = block * block_size; slot < end; ++slot) {
                low = std::min(low, static_cast<std::int32_t>(keys_[slot]));
                high = std::max(high, static_cast<std::int32_t>(keys_[slot]));
            }
            block_ranges_[block] = {static_cast<Word>(low), static_cast<Word>(high)};
        });
    }

    // A cell's entry is first its count, then its first slot, and last its end: the next one's
    // start.
    Word* ends = starts.data() + 1;
    starts[0] = 0;
    band_totals_.assign(bands + 1, 0);
    workers.for_each(bands, [&](std::size_t index) {
        const KeyRange band = band_at(index);
        std::fill(ends + band.low, ends + band.high + 1, 0);
        Word total = 0;
        for_each_key_in(band, [&total, ends](Word, Word key) {
            ++ends[key];
            ++total;
        });
        band_totals_[index + 1] = total;
    });
    std::partial_sum(band_totals_.begin(), band_totals_.end(), band_totals_.begin());
    workers.for_each(bands, [&](std::size_t index) {
        const KeyRange band = band_at(index);
        Word next = band_totals_[index];
        for (Word cell = band.low; cell <= band.high; ++cell)
            next += std::exchange(ends[cell], next);
        Word* order = order_.data();
        for_each_key_in(band, [order, ends](Word slot, Word key) { order[ends[key]++] = slot; });
    });
    return band_totals_.back();
}

}  // namespace throng
