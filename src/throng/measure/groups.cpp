#include "throng/measure/groups.h"

#include <algorithm>
#include <utility>

#include "throng/measure/crowding.h"
#include "throng/measure/groups_kernel.h"

namespace throng {
namespace {

/// What can be joined without a search. Most links lie here, which spares most joins and tests.
struct NearLinks {
    Column heads;    ///< the first of the unbroken chain of links between next slots that ends here
    Column parents;  ///< an earlier slot of the same group, or else the slot itself
};

NearLinks near_links(Device& host, const GroupsJob& job) {
    Column heads(host, job.point_count);
    Column parents(host, job.point_count);
    link_within_batches(host, {job, heads.data(), parents.data()});
    // Threads cut between batches. Where that cuts a chain, link_groups() joins it again.
    host.workers().for_ranges(job.point_count, 4096, [&](std::size_t from, std::size_t to) {
        auto head = static_cast<Word>(from);
        for (std::size_t slot = from; slot < to; ++slot) {
            heads[slot] = head = std::max(head, heads[slot]);
            parents[slot] = heads[parents[slot]];
        }
    });
    return {std::move(heads), std::move(parents)};
}

}  // namespace

Word count_groups(Device& host, const World& world, const SortedPoints& agents, double distance) {
    const std::optional<SortedPoints> finer = spread_out(host, world, agents, distance);
    const SortedPoints& points = finer ? *finer : agents;
    const auto link = static_cast<float>(distance);
    GroupsJob job{world,
                  points.grid(),
                  points.count(),
                  link,
                  Reach::of(world, points.layout, link),
                  Reach::of(world, points.layout, std::max(distance, points.row_height))};
    const NearLinks near = near_links(host, job);
    DisjointSets sets(near.parents.data(), points.count());
    job.heads = near.heads.data();
    job.parents = near.parents.data();
    job.sets = &sets;
    link_groups(host, job);
    return sets.count();
}

}  // namespace throng
