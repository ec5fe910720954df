#include "throng/measure/groups_kernel.h"

#define THRONG_KERNEL_FILE "throng/measure/groups_kernel.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/space/search-inl.h"

THRONG_LANES_BEGIN
namespace {

template <int D>
THRONG_LANES Mask are_linked(const GroupsJob& job, const Places<D>& a, const Places<D>& b) {
    const Vector<D> offset = offset_between<D>(job.world, a, b);
    return dot(offset, offset) < job.distance * job.distance;
}

/// The first lane that each lane reaches by links within the batch. Has no branch on a distance.
template <int D>
THRONG_LANES Words first_lanes_reached(const GroupsJob& job, const Places<D>& own, Batch batch) {
    Words reached = 0U;  // a bit for each lane
    for (Word lane = 0; lane < batch.count; ++lane) {
        const Places<D> other = read_places<D>(job.grid.position, batch.first + lane);
        const Mask linked = are_linked<D>(job, own, other) || equal(counting_from(0), lane);
        reached = reached | only(linked, Words(1U << lane));
    }
    // Warshall's closure: whoever reaches a lane reaches all that it does.
    for (Word lane = 0; lane < batch.count; ++lane)
        reached = reached | only(below(0U, reached & (1U << lane)), Words(spread(reached)[lane]));
    // The lowest bit's number is its exponent as a float.
    return (words_of(to_floats(reached & (Words(0U) - reached))) >> 23U) - 127U;
}

template <int D>
THRONG_LANES void link_within_batches(const BatchLinksJob& job, Batch batch) {
    const Words slots = batch.slots();
    const Places<D> own = read_places<D>(job.grid.position, batch);
    const Places<D> before =
        batch.first > 0 ? read_places<D>(job.grid.position, Batch{batch.first - 1, batch.count})
                        : read_places<D>(job.grid.position, only(below(0U, slots), slots - 1U));
    const Mask breaks = !are_linked<D>(job, own, before);
    store(job.marks + batch.first, only(breaks, slots));
    const bool is_one_chain = !any(unless(breaks, first_lanes(1)));
    store(job.firsts + batch.first,
          (is_one_chain ? Words(0U) : first_lanes_reached<D>(job, own, batch)) + batch.first);
}

/// Joins `lanes` to the chain of the slots from `begin` to `end`, where they are linked to it.
/// `known` has an item of each lane's set, which shows that most links join nothing new.
template <int D>
THRONG_LANES void link_to_chain(const GroupsJob& job, const Places<D>& own, Mask lanes, Word begin,
                                Word end, Words& known) {
    Word root = job.sets->root(job.parents[begin]);
    Mask apart = unless(lanes, equal(known, root));
    for (Word slot = begin; slot < end && any(apart); ++slot) {
        const Mask linked = are_linked<D>(job, own, read_places<D>(job.grid.position, slot));
        while (any(apart && linked)) {
            const Word other = spread(known)[first_lane(apart && linked)];
            const Mask joins = equal(known, other) || equal(known, root);
            root = job.sets->join(other, root);
            known = select(joins, Words(root), known);
            apart = unless(apart, equal(known, root));
        }
    }
}

THRONG_LANES bool ends_long_chain(const GroupsJob& job, Word slot) {
    constexpr Word long_chain = 6;
    return slot - job.heads[slot] >= long_chain;
}

/// The same for slots in short chains, from `end` backward. Those without a link are dropped first,
/// with no branch on a distance. Returns the first slot that it has served.
template <int D>
THRONG_LANES Word link_to_short_chains(const GroupsJob& job, const Places<D>& own, Mask lanes,
                                       Word begin, Word end, Words& known) {
    constexpr Word capacity = 32;
    std::array<Word, capacity> linked;
    Word length = 0;
    for (; end > begin && length < capacity && !ends_long_chain(job, end - 1); --end) {
        const Places<D> other = read_places<D>(job.grid.position, end - 1);
        linked[length] = end - 1;
        length += any(lanes && are_linked<D>(job, own, other)) ? 1 : 0;
    }
    for (Word i = 0; i < length; ++i)
        link_to_chain<D>(job, own, lanes, linked[i], linked[i] + 1, known);
    return end;
}

template <int D>
THRONG_LANES void link_groups(const GroupsJob& job, Batch batch) {
    const Places<D> own = read_places<D>(job.grid.position, batch);
    Words known = read(job.parents, batch);
    const auto link_run = [&](Mask lanes, Word begin, Word run_end) THRONG_INLINE_LAMBDA {
        // A link to a later batch is made from there.
        for (Word end = std::min(run_end, batch.first); end > begin;) {
            if (ends_long_chain(job, end - 1)) {
                const Word first = std::max(begin, job.heads[end - 1]);
                link_to_chain<D>(job, own, lanes, first, end, known);
                end = first;
            } else {
                end = link_to_short_chains<D>(job, own, lanes, begin, end, known);
            }
        }
    };
    for_each_run<D>({job.grid, job.reach, job.huddle}, own, batch.active(), link_run);
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(link_groups, GroupsJob)
THRONG_KERNEL(link_within_batches, BatchLinksJob)
