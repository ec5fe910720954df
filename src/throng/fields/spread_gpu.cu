#include "throng/fields/spreader.h"
#include "throng/fields/weights-inl.h"

namespace throng::on_gpu {
namespace {

struct Sums {
    Lattice lattice;
    Sheet sheet;
    std::uint64_t* sums;
    Word columns;
    Word rows;
};

__global__ void add_agents(const Sums grid, const Deposit agents) {
    const Word slot = thread_index();
    if (slot >= agents.count) return;
    const Between x = between_nodes(grid.lattice, 0, agents.position[0][slot]);
    const Between y = between_nodes(grid.lattice, 1, agents.position[1][slot]);
    const std::array<Word, 4> weights = weights_of(agents, slot, x.fraction, y.fraction);
    THRONG_UNROLLED
    for (Word corner = 0; corner < 4; ++corner) {
        const Word column = x.node + corner % 2;
        const Word row = y.node + corner / 2;
        const Word node =
            (row == grid.rows ? 0 : row) * grid.columns + (column == grid.columns ? 0 : column);
        atomicAdd(reinterpret_cast<unsigned long long*>(grid.sums + node),
                  widened(weights[corner]));
    }
}

__global__ void take_sums(const Sums grid, Word* density) {
    const Word node = thread_index();
    if (node >= grid.rows * grid.columns) return;
    const Word origin = grid.sheet.origin();
    density[(node / grid.columns + origin) * grid.sheet.stride + node % grid.columns + origin] =
        density_of(grid.sums[node]);
    grid.sums[node] = 0;
}

}  // namespace

void spread_agents(const SpreadJob& job, std::span<const Deposit> deposits) {
    const Sums grid{job.lattice, job.sheet, job.sums, job.lattice.cells[0] + job.sheet.origin(),
                    job.rows()};
    for (const Deposit& agents : deposits) launch(add_agents, agents.count, grid, agents);
    launch(take_sums, std::size_t{grid.rows} * grid.columns, grid, job.density);
}

}  // namespace throng::on_gpu
