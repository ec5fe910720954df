#include "throng/agents/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "throng/agents/scenery.h"
#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

constexpr double max_agents = 1e9;  // slots, and two cells an agent, must stay below 2³¹

/// At the peak, which is while a frame is held.
double bytes_an_agent(const Model& model, std::size_t species) {
    const std::size_t axes = model.world.dimensions;
    constexpr std::size_t sorting = 4;  // a key, an order and up to two cells
    std::size_t words = model.species[species].column_count + axes + sorting + 1;
    for (const RosterPlan& plan : model.rosters)
        if (std::binary_search(plan.members.begin(), plan.members.end(), species))
            words += 3 * axes + 4 + sorting;
    const std::size_t frame = 2 * sizeof(Word) + axes * (sizeof(double) + sizeof(float));
    return static_cast<double>(words * sizeof(Word) + frame);
}

}  // namespace

Engine::Engine(Settings given, std::shared_ptr<const SolidMap> map, const Machine& wanted)
    : machine(resolved(wanted)),
      host(std::make_unique<Device>(machine)),
      gpu(open_gpu(machine)),
      settings(std::move(given)),
      model(settings),
      obstacles(read_obstacles(*host, settings, std::move(map))),
      state(device(), model) {
    if (gpu) gpu_obstacles.emplace(*gpu, obstacles);
}

void Engine::set_obstacles(Obstacles on_host) {
    if (gpu) gpu_obstacles = Obstacles(*gpu, on_host);
    obstacles = std::move(on_host);
}

Obstacles read_obstacles(Device& host, const Settings& settings,
                         std::shared_ptr<const SolidMap> map) {
    Scenery scenery = read_scenery(settings, std::move(map));
    try {
        return {host, std::move(scenery)};
    } catch (const InputError& error) {
        settings.refuse("obstacles.map", error.what());
    }
}

void check_room(const Settings& settings, const Model& model, const Machine& machine,
                const std::vector<double>& counts) {
    double bytes = 0;
    for (std::size_t index = 0; index < counts.size(); ++index)
        bytes += counts[index] * bytes_an_agent(model, index);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    const auto largest = std::max_element(counts.begin(), counts.end()) - counts.begin();
    const std::string path = model.species[largest].path("count");
    const auto allowed = static_cast<double>(machine.memory_bytes);
    if (bytes > allowed) {
        settings.refuse(path,
                        fmt::format("{:.0f} agents need about {} of memory, and this process may "
                                    "use {}; about {:.0f} would fit",
                                    total, format_bytes(bytes), format_bytes(allowed),
                                    std::min(max_agents, std::floor(total * (allowed / bytes)))));
    }
    if (total > max_agents)
        settings.refuse(
            path, fmt::format("{:.0f} agents are too many; the most is {:.0f}", total, max_agents));
}

std::vector<Word> slots_by_id(const SortedPoints& agents, Word id_limit) {
    const Column& ids = agents.columns[AgentColumns(agents.dimensions).id];
    const Word count = agents.count();
    std::vector<Word> slots;
    if (id_limit / 2 <= count) {
        // Ids are dense, so a table by id sorts them in one pass.
        slots.assign(id_limit, count);
        for (Word slot = 0; slot < count; ++slot) slots[ids[slot]] = slot;
        std::erase(slots, count);
    } else {
        slots.resize(count);
        std::iota(slots.begin(), slots.end(), 0);
        std::sort(slots.begin(), slots.end(), [&](Word a, Word b) { return ids[a] < ids[b]; });
    }
    return slots;
}

}  // namespace throng
