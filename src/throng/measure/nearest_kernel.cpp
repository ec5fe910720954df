#include "throng/measure/nearest_kernel.h"

#define THRONG_KERNEL_FILE "throng/measure/nearest_kernel.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/space/window-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void find_nearest(const NearestJob& job, Batch batch) {
    const Floats known = floats_of(read(job.distances, batch));
    const Mask open = batch.active() && equal(known, INFINITY);
    if (!any(open)) return;

    const Places<D> own = read_places<D>(job.grid.position, batch);
    const Words own_slot = batch.slots();
    const float limit = job.radius * job.radius;
    Floats least = limit;
    // Meeting a point twice, or one that is far, does a minimum no harm.
    const auto meet = [&](Mask /*lanes*/, auto first, Word length) THRONG_INLINE_LAMBDA {
        for (Word i = 0; i < length; ++i) {
            const Vector<D> offset =
                offset_between<D>(job.world, own, read_places<D>(job.grid.position, first + i));
            least = select(equal(own_slot, first + i), least, min(least, dot(offset, offset)));
        }
    };
    for_each_window<D>({job.grid, job.reach, job.huddle}, own, open, meet);
    store(job.distances + batch.first, words_of(select(open && least < limit, sqrt(least), known)));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(find_nearest, NearestJob)
