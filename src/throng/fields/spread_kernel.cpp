#include "throng/fields/dispatch.h"
#include "throng/fields/spreader.h"

#define THRONG_KERNEL_FILE "throng/fields/spread_kernel.cpp"
#include "throng/core/lanes/each_target.h"
#include "throng/fields/weights-inl.h"

THRONG_LANES_BEGIN
namespace {

void find_rows(const Lattice& lattice, AgentBlock& block) {
    const Word* places = block.agents.position[1];
    Word low = UINT32_MAX;
    Word high = 0;
    for (Word i = 0; i < block.agents.count; ++i) {
        low = std::min(low, places[i] * lattice.laps[1]);
        high = std::max(high, places[i] * lattice.laps[1]);
    }
    block.low = static_cast<Word>(std::uint64_t{low} * lattice.cells[1] >> 32U);
    block.high = static_cast<Word>(std::uint64_t{high} * lattice.cells[1] >> 32U);
}

/// As thin as the cache likes, unless that means reading the agents too many times over.
Word band_height(const SpreadJob& job) {
    constexpr std::size_t cached_sums = 32768;
    // Several bands for each thread even out a crowd that fills only part of the world.
    const Word share = job.hands == 1 ? job.rows() : job.tallest_band() / 4;
    Word height = std::max(4U, std::min(share, static_cast<Word>(cached_sums / job.width())));
    std::size_t rows_spanned = 0;
    for (const AgentBlock& block : job.blocks) rows_spanned += block.high - block.low + 1;
    while (height < job.tallest_band() && rows_spanned > job.blocks.size() * height) height *= 2;
    return std::min(height, job.tallest_band());
}

/// Adds the agents in the rows of cells from `first` to `last`. `sums` starts at row `first`.
void add_block(const SpreadJob& job, const Deposit agents, Word first, Word last,
               std::uint64_t* sums) {
    const Lattice lattice = job.lattice;
    const std::size_t width = job.width();
    std::array<Word, AgentBlock::most_agents> corners;
    std::array<std::array<Word, AgentBlock::most_agents>, 4> weights;
    std::size_t kept = 0;
    for (Word slot = 0; slot < agents.count; slot += lane_count) {
        const Between y = between_nodes(lattice, 1, load(agents.position[1] + slot));
        const Mask inside = first_lanes(std::min(lane_count, agents.count - slot)) &&
                            y.node - first < last - first + 1;
        if (!any(inside)) continue;
        const Between x = between_nodes(lattice, 0, load(agents.position[0] + slot));
        // The other lanes add nothing, to the first row.
        store(&corners[kept], only(inside, y.node - first) * static_cast<Word>(width) + x.node);
        const std::array<Words, 4> shares = weights_of(agents, slot, x.fraction, y.fraction);
        for (int i = 0; i < 4; ++i) store(&weights[i][kept], only(inside, shares[i]));
        kept += lane_count;
    }
    for (std::size_t i = 0; i < kept; ++i) {
        std::uint64_t* corner = sums + corners[i];
        corner[0] += widened(weights[0][i]);
        corner[width] += widened(weights[2][i]);
        corner[1] += widened(weights[1][i]);
        corner[width + 1] += widened(weights[3][i]);
    }
}

void add_rows(const SpreadJob& job, Word first, Word last, std::uint64_t* sums) {
    for (const AgentBlock& block : job.blocks)
        if (block.high >= first && block.low <= last)
            add_block(job, block.agents, first, last, sums);
}

/// Fills the density's rows from `begin` to before `end`. `sums` starts a row below them.
void spread_band(const SpreadJob& job, Word begin, Word end, std::uint64_t* sums) {
    const Sheet sheet = job.sheet;
    const std::size_t width = job.width();
    if (begin > 0) {
        add_rows(job, begin - 1, end - 1, sums);
    } else {
        add_rows(job, 0, end - 1, sums + width);
        if (sheet.wraps) add_rows(job, job.rows() - 1, job.rows() - 1, sums);
    }
    const std::size_t columns = sheet.wraps ? width - 1 : width;
    std::fill_n(sums, width, 0);
    for (Word y = begin; y < end; ++y) {
        sums += width;
        if (sheet.wraps) sums[0] += sums[columns];
        Word* row = job.density + (y + sheet.origin()) * sheet.stride + sheet.origin();
        for (std::size_t x = 0; x < columns; ++x) row[x] = density_of(sums[x]);
        std::fill_n(sums, width, 0);
    }
    std::fill_n(sums + width, width, 0);
}

void spread_bands(const Workers& workers, const SpreadJob& job) {
    workers.for_ranges(job.blocks.size(), 128, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) find_rows(job.lattice, job.blocks[i]);
    });
    const Word height = band_height(job);
    deal_out(workers, job.hands, (job.rows() + height - 1) / height,
             [&](Word band, std::size_t hand) {
                 spread_band(job, band * height, std::min(job.rows(), (band + 1) * height),
                             job.sums + hand * job.sums_a_hand());
             });
}

}  // namespace
THRONG_LANES_END

#if HWY_ONCE
namespace throng {

HWY_EXPORT(spread_bands);

void spread_on_host(Device& device, const SpreadJob& job) {
    for_target_of(device, HWY_DISPATCH_TABLE(spread_bands))(device.workers(), job);
}

}  // namespace throng
#endif
