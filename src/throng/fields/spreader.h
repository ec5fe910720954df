#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "throng/core/buffer.h"
#include "throng/fields/field_set.h"
#include "throng/fields/sheet.h"

namespace throng {

/// A run of agents, and the rows of cells that they lie in.
struct AgentBlock {
    static constexpr Word most_agents = 256;

    Deposit agents;
    Word low;
    Word high;
};

/// On the processor, a thread sums a band of rows at a time in memory of its own. Sorted agents
/// give a band few blocks to read, so bands can be thin enough to stay in the cache.
struct SpreadJob {
    Lattice lattice;
    Sheet sheet;
    std::span<AgentBlock> blocks;
    Word* density;
    std::uint64_t* sums;  ///< all zero, before and after
    Word hands;

    /// The rows of nodes that agents reach.
    Word rows() const { return lattice.cells[1] + sheet.origin(); }
    Word tallest_band() const { return (rows() + hands - 1) / hands; }
    /// The sums in a row. They have a column for the far edge even where it wraps.
    std::size_t width() const { return lattice.cells[0] + 1; }
    /// A band's agents also reach the row below it and the row above.
    std::size_t sums_a_hand() const { return (tallest_band() + 2) * width(); }
};

void spread_on_host(Device& device, const SpreadJob& job);

namespace on_gpu {
void spread_agents(const SpreadJob& job, std::span<const Deposit> deposits);
}  // namespace on_gpu

/// Turns agents into densities.
class Spreader {
public:
    Spreader(Device& device, const Lattice& lattice);

    static double bytes_for(const Lattice& lattice);

    /// `density` is the first element of a sheet.
    void run(std::span<const Deposit> deposits, Word* density);

private:
    Device* device_;
    SpreadJob job_;
    Buffer<std::uint64_t> sums_;
    std::vector<AgentBlock> blocks_;
};

}  // namespace throng
