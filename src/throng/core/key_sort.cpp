#include "throng/core/key_sort.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t block_size = 512;
constexpr std::size_t least_band_size = 4096;
constexpr std::size_t bands_per_thread = 2;

Word block_end(const KeySort& job, std::size_t block) {
    return static_cast<Word>(std::min<std::size_t>(job.count, (block + 1) * block_size));
}

}  // namespace

void CountingSort::find_block_ranges(const Workers& workers, const KeySort& job) {
    workers.for_each(block_ranges_.size(), [&](std::size_t block) {
        std::int32_t low = INT32_MAX;  // signed, since that vectorizes on any x86
        std::int32_t high = 0;
        const std::size_t end = block_end(job, block);
        for (std::size_t i = block * block_size; i < end; ++i) {
            low = std::min(low, static_cast<std::int32_t>(job.keys[i]));
            high = std::max(high, static_cast<std::int32_t>(job.keys[i]));
        }
        block_ranges_[block] = {static_cast<Word>(low), static_cast<Word>(high)};
    });
}

template <class Visit>
void CountingSort::for_each_key_in(const KeySort& job, KeyRange band, const Visit& visit) const {
    const Word* keys = job.keys;
    for (std::size_t block = 0; block < block_ranges_.size(); ++block) {
        const KeyRange range = block_ranges_[block];
        if (range.high < band.low || range.low > band.high) continue;
        const Word end = block_end(job, block);
        for (auto i = static_cast<Word>(block * block_size); i < end; ++i)
            if (keys[i] - band.low <= band.high - band.low) visit(i, keys[i]);
    }
}

// Each thread owns a band of bins. Agents move little in a step, so a band finds its keys in a few
// blocks, and no thread needs a histogram of its own.
Word CountingSort::run(const Workers& workers, const KeySort& job) {
    const std::size_t wanted = workers.threads() == 1 ? 1 : bands_per_thread * workers.threads();
    const std::size_t bands = std::clamp<std::size_t>(job.count / least_band_size, 1,
                                                      std::min<std::size_t>(wanted, job.bins));
    const auto band_at = [&](std::size_t band) {
        return KeyRange{static_cast<Word>(std::uint64_t{job.bins} * band / bands),
                        static_cast<Word>(std::uint64_t{job.bins} * (band + 1) / bands - 1)};
    };
    block_ranges_.assign((job.count + block_size - 1) / block_size, {0, job.bins});
    if (bands > 1) find_block_ranges(workers, job);

    // A bin's entry is first its count, then its start, and last its end: the next one's start.
    Word* ends = job.starts + 1;
    job.starts[0] = 0;
    band_totals_.assign(bands + 1, 0);
    workers.for_each(bands, [&](std::size_t index) {
        const KeyRange band = band_at(index);
        std::fill(ends + band.low, ends + band.high + 1, 0);
        Word total = 0;
        for_each_key_in(job, band, [&total, ends](Word, Word key) {
            ++ends[key];
            ++total;
        });
        band_totals_[index + 1] = total;
    });
    std::partial_sum(band_totals_.begin(), band_totals_.end(), band_totals_.begin());
    workers.for_each(bands, [&](std::size_t index) {
        const KeyRange band = band_at(index);
        Word next = band_totals_[index];
        for (Word bin = band.low; bin <= band.high; ++bin) next += std::exchange(ends[bin], next);
        for_each_key_in(job, band,
                        [order = job.order, ends](Word i, Word key) { order[ends[key]++] = i; });
    });
    return band_totals_.back();
}

}  // namespace throng
