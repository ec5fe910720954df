#include "throng/space/sort_kernels.h"

#define THRONG_KERNEL_FILE "throng/space/sort_kernels.cpp"
#include "throng/core/lanes/each_target.h"
#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void find_cell_keys(const CellKeysJob& job, Batch batch) {
    const GridLayout& layout = job.grid.layout;
    Words key = cell_of<D>(layout, read_places<D>(job.grid.position, batch));
    if (job.dropped) key = select(equal(read(job.dropped, batch), 0U), key, layout.cell_count());
    store(job.keys + batch.first, key);
}

template <int D>
THRONG_LANES void gather_column(const IndexedJob& job, Batch batch) {
    store(job.to + batch.first, gather(job.from, only(batch.active(), read(job.index, batch))));
}

template <int D>
THRONG_LANES void scatter_column(const IndexedJob& job, Batch batch) {
    const Words index = read(job.index, batch);
    scatter(job.to, index, job.from ? read(job.from, batch) : batch.slots(),
            unless(batch.active(), below(index, 0U)));
}

template <int D>
THRONG_LANES void number_column(const NumberingJob& job, Batch batch) {
    store(job.to + batch.first, batch.slots() + job.first);
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(find_cell_keys, CellKeysJob)
THRONG_KERNEL(gather_column, IndexedJob)
THRONG_KERNEL(scatter_column, IndexedJob)
THRONG_KERNEL(number_column, NumberingJob)
