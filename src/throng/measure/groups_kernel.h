#pragma once

#include <atomic>
#include <utility>
#include <vector>

#include "throng/core/device.h"
#include "throng/space/grid.h"

namespace throng {

/// Sets that threads may join at the same time. Their shape depends on timing; their count does
/// not.
class DisjointSets {
public:
    explicit DisjointSets(Word size) : parents_(size) {
        for (Word item = 0; item < size; ++item) parents_[item].store(item, relaxed);
    }

    /// An item of the same set, which is the root or near it.
    Word parent(Word item) const { return parents_[item].load(relaxed); }

    Word root(Word item) {
        for (Word above = parent(item); above != item; above = parent(item)) {
            const Word higher = parent(above);
            if (higher == above) return above;
            parents_[item].store(higher, relaxed);
            item = higher;
        }
        return item;
    }

    /// Returns the root of the joined set. A parent is always lower than its child, so there is
    /// no cycle.
    Word join(Word a, Word b) {
        for (;;) {
            a = root(a);
            b = root(b);
            if (a == b) return a;
            if (a > b) std::swap(a, b);
            if (Word expected = b; parents_[b].compare_exchange_strong(expected, a, relaxed))
                return a;
        }
    }

    Word count() const {
        Word roots = 0;
        for (Word item = 0; item < parents_.size(); ++item) roots += parent(item) == item ? 1 : 0;
        return roots;
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    std::vector<std::atomic<Word>> parents_;
};

/// Joins the sets of all points that are nearer to each other than `distance`. For the host only.
struct GroupsJob {
    World world;
    GridView grid;
    Word point_count;
    float distance;
    Reach reach;
    Reach huddle;
    DisjointSets* sets;

    Word count() const { return point_count; }
    int dimensions() const { return world.dimensions; }
};

void link_groups(Device& device, const GroupsJob& job);

}  // namespace throng
