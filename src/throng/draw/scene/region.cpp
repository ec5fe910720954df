#include "throng/draw/scene/region.h"

namespace throng::draw {
namespace {

/// `values` has the same count for each agent, or is empty.
template <class Value>
void keep(std::vector<Value>& values, const std::vector<std::size_t>& agents, std::size_t all) {
    const std::size_t each = values.size() / all;
    std::size_t next = 0;
    for (const std::size_t agent : agents)
        for (std::size_t part = 0; part < each; ++part)
            values[next++] = values[agent * each + part];
    values.resize(next);
}

}  // namespace

bool holds(const Region& region, const Point& point) {
    for (std::size_t axis = 0; axis < point.size(); ++axis)
        if (point[axis] < region.low[axis] || point[axis] > region.high[axis]) return false;
    return true;
}

Frame cropped(Frame frame, const Region& region, double margin) {
    const Point size = moved(region.high, region.low, -1);
    const Region wider{moved(region.low, size, -margin), moved(region.high, size, margin)};
    for (SpeciesFrame& species : frame.species) {
        const std::size_t all = species.ids.size();
        if (all == 0) continue;
        std::vector<std::size_t> agents;
        for (std::size_t agent = 0; agent < all; ++agent)
            if (holds(wider, point_at(species.positions, agent, frame.scenery.dimensions)))
                agents.push_back(agent);
        keep(species.ids, agents, all);
        keep(species.positions, agents, all);
        keep(species.headings, agents, all);
        keep(species.boldness, agents, all);
        keep(species.speeds, agents, all);
        for (OwnValues& own : species.own_values) keep(own.values, agents, all);
    }
    return frame;
}

}  // namespace throng::draw
