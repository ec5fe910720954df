#include "throng/measure/groups_kernel.h"

#define THRONG_KERNEL_FILE "throng/measure/groups_kernel.cpp"
#include "throng/core/each_target.h"

#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES void link_groups(const GroupsJob& job, Batch batch) {
    DisjointSets& sets = *job.sets;
    const Places<D> own = read_places<D>(job.grid.position, batch);
    const float limit = job.distance * job.distance;
    // For each lane, an item of its set. Most links join what is joined already, which this shows.
    Words known = batch.slots();
    for_each_run<D>(
        {job.grid, job.reach, job.huddle}, own, batch.active(),
        [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
            // A link to a later batch is made from there.
            for (Word slot = begin; slot < std::min(end, batch.first + batch.count); ++slot) {
                const Vector<D> offset =
                    offset_between<D>(job.world, own, read_places<D>(job.grid.position, slot));
                const Mask linked = lanes && dot(offset, offset) < limit;
                Word root = sets.parent(slot);
                for (Mask apart = unless(linked, equal(known, root)); any(apart);
                     apart = unless(linked, equal(known, root))) {
                    const Word other = spread(known)[first_lane(apart)];
                    const Mask joins = equal(known, other) || equal(known, root);
                    root = sets.join(other, root);
                    known = select(joins, Words(root), known);
                }
            }
        });
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(link_groups, GroupsJob)
