#include "throng/agents/bodies/packing.h"

#include <algorithm>

namespace throng {

Packing::Packing(const Model& model, const State& state) : world_(model.world) {
    double widest = 0;
    for (const Species& species : model.species) widest = std::max(widest, 2 * species.radius);
    if (widest == 0) return;
    for (int axis = 0; axis < world_.dimensions; ++axis)
        cells_[axis] =
            static_cast<Word>(std::clamp(0x1p32 * world_.unit[axis] / widest, 1.0, 0x1p21));
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const SortedPoints& agents = state.populations[index].agents;
        for (Word slot = 0; model.species[index].radius > 0 && slot < agents.count(); ++slot)
            add(agents.place(slot), model.species[index].radius);
    }
}

std::uint64_t Packing::key_of(const Place& place, const std::array<int, 3>& by) const {
    std::uint64_t key = 0;
    for (int axis = 0; axis < world_.dimensions; ++axis) {
        const std::uint64_t cells = cells_[axis];
        key = key * cells + ((place[axis] * cells >> 32U) + cells + by[axis]) % cells;
    }
    return key;
}

bool Packing::has_room(const Place& place, double radius) const {
    for (int cell = 0; cell < (world_.dimensions == 3 ? 27 : 9); ++cell) {
        const auto [first, end] =
            bodies_.equal_range(key_of(place, {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1}));
        const auto overlaps = [&](const auto& entry) {
            return length(world_.offset(place, entry.second.first)) < radius + entry.second.second;
        };
        if (std::any_of(first, end, overlaps)) return false;
    }
    return true;
}

void Packing::add(const Place& place, double radius) {
    bodies_.emplace(key_of(place, {}), std::pair(place, radius));
}

}  // namespace throng
