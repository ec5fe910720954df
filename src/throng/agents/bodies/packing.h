#pragma once

#include <unordered_map>
#include <vector>

#include "throng/agents/step/state.h"

namespace throng {

/// The bodies in a world, for finding room for more.
class Packing {
public:
    /// `state` must be on the host, if the model has bodies.
    Packing(const Model& model, const State& state);

    bool has_room(const Place& place, double radius) const;
    void add(const Place& place, double radius);

private:
    /// Of the cell that lies so many cells from that of a place, along each axis.
    std::uint64_t key_of(const Place& place, const std::array<int, 3>& by) const;

    World world_;
    Place cells_{1, 1, 1};  // each at least as wide as any body
    std::unordered_multimap<std::uint64_t, std::pair<Place, double>> bodies_;
};

}  // namespace throng
