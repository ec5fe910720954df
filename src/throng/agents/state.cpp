#include "throng/agents/state.h"

#include <utility>

namespace throng {

Herd::Herd(Device& device, int dimensions)
    : agents(device, dimensions, AgentColumns(dimensions).count), sorter(device) {
    for (int axis = 0; axis < dimensions; ++axis) wish.emplace_back(device);
}

std::array<Word*, 3> Herd::wish_axes() {
    std::array<Word*, 3> axes{};
    for (std::size_t axis = 0; axis < wish.size(); ++axis) axes[axis] = wish[axis].data();
    return axes;
}

Roster::Roster(Device& device, int dimensions)
    : noted(device, dimensions, dimensions + 3),
      sorter(device),
      now(device, dimensions, 2 * dimensions + 1) {}

State::State(Device& on, const Model& model) : device(&on), by_home(on) {
    for (std::size_t i = 0; i < model.species.size(); ++i)
        herds.emplace_back(on, model.world.dimensions);
    for (std::size_t i = 0; i < model.rosters.size(); ++i)
        rosters.emplace_back(on, model.world.dimensions);
}

Word State::first_home(std::size_t species) const {
    Word first = 0;
    for (std::size_t earlier = 0; earlier < species; ++earlier)
        first += herds[earlier].agents.count();
    return first;
}

void State::replace_agents(const Model& model, std::size_t species, SortedPoints agents) {
    Herd& herd = herds[species];
    herd.agents = device->is_host() ? std::move(agents) : SortedPoints(*device, agents);
    for (Column& axis : herd.wish) axis.resize(herd.agents.count());
    herd.sorter.sort(model.world, model.species[species].row_height, herd.agents);
}

void State::adopt(const Model& before, const Model& model) {
    const bool keeps_rosters = before.rosters == model.rosters;
    if (!keeps_rosters) {
        rosters.clear();
        for (std::size_t i = 0; i < model.rosters.size(); ++i)
            rosters.emplace_back(*device, model.world.dimensions);
    }
    for (std::size_t index = 0; index < herds.size(); ++index) {
        const Species& species = model.species[index];
        SortedPoints& agents = herds[index].agents;
        while (agents.columns.size() > species.column_count) agents.columns.pop_back();
        while (agents.columns.size() < species.column_count)
            agents.columns.emplace_back(*device, agents.count());
        if (agents.row_height != species.row_height)
            herds[index].sorter.sort(model.world, species.row_height, agents);
    }
}

}  // namespace throng
