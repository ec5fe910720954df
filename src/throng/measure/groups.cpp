#include "throng/measure/groups.h"

#include <algorithm>

#include "throng/measure/groups_kernel.h"

namespace throng {

Word count_groups(Device& host, const World& world, const SortedPoints& agents, double distance) {
    DisjointSets sets(agents.count());
    const auto link = static_cast<float>(distance);
    link_groups(host,
                {world, agents.grid(), agents.count(), link, Reach::of(world, agents.layout, link),
                 Reach::of(world, agents.layout, std::max(distance, agents.row_height)), &sets});
    return sets.count();
}

}  // namespace throng
