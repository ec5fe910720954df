#include "fields/read_probe.h"

#define THRONG_KERNEL_FILE "fields/read_probe.cpp"
#include "throng/core/lanes/each_target.h"
#include "throng/fields/stencil-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void probe_field(const ReadJob& job, Batch batch) {
    const Stencil now = stencil_at(job.lattice, read_places<2>(job.now, batch));
    const Stencil before = stencil_at(job.lattice, read_places<2>(job.before, batch));
    const Vector<2> slope = gradient_at(job.field, now);
    const Ghost ghost = ghost_at(job.lattice, job.width, now, before);
    const std::array<Floats, ReadJob::result_count> results{
        value_at(job.field, now), slope[0],         slope[1], own_value(job.drop, now), ghost.value,
        ghost.gradient[0],        ghost.gradient[1]};
    for (std::size_t i = 0; i < results.size(); ++i)
        store(job.results[i] + batch.first, words_of(results[i]));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(probe_field, ReadJob)
