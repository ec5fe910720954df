#include "throng/agents/observe.h"

#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"
#include "throng/measure/order.h"

namespace throng {
namespace {

SpeciesFrame species_frame(const Engine& engine, std::size_t index) {
    const Model& model = engine.model;
    const Species& species = model.species[index];
    const Herd& herd = engine.state.herds[index];
    const OnHost agents = engine.agents(index);
    const std::vector<Word> slots = slots_by_id(*agents, herd.next_id);
    const std::size_t axes = model.world.dimensions;

    SpeciesFrame frame{species.name, species.color, species.body_length, herd.dead};
    frame.ids.resize(slots.size());
    frame.positions.resize(slots.size() * axes);
    frame.headings.resize(slots.size() * axes);
    frame.figure = species.figure;
    const auto boldness = model.column_of(index, Trait::boldness);
    if (boldness) frame.boldness.resize(slots.size());
    engine.host->workers().for_ranges(slots.size(), 16384, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            frame.ids[i] = agents->columns[model.columns.id][slots[i]];
            if (boldness) frame.boldness[i] = float_of(agents->columns[*boldness][slots[i]]);
            const Point point = model.world.point(agents->place(slots[i]));
            for (std::size_t axis = 0; axis < axes; ++axis) {
                frame.positions[i * axes + axis] = point[axis];
                frame.headings[i * axes + axis] =
                    float_of(agents->columns[model.columns.heading + axis][slots[i]]);
            }
        }
    });
    return frame;
}

std::optional<double> bold_share(const Column& boldness) {
    if (boldness.size() == 0) return std::nullopt;
    const auto bold = std::count_if(boldness.data(), boldness.data() + boldness.size(),
                                    [](Word bits) { return float_of(bits) > bold_above; });
    return static_cast<double>(bold) / static_cast<double>(boldness.size());
}

void add_metrics(const Engine& engine, std::size_t index, std::vector<Metric>& metrics) {
    const Model& model = engine.model;
    const Species& species = model.species[index];
    Device& host = *engine.host;
    const OnHost agents = engine.sorted_agents(index);
    const auto add = [&](const std::string& name, std::optional<double> value) {
        metrics.push_back({species.name + "." + name, value});
    };

    add("alive", agents->count());
    add("dead", static_cast<double>(engine.state.herds[index].dead));
    const Order order = measure_order(host.workers(), model.world, *agents, model.columns.heading);
    add("polarization", order.polarization);
    add("rotation", order.rotation);
    const Spacing spacing = measure_spacing(host, model.world, *agents);
    add("nearest_distance", spacing.mean);
    add("median_nearest_distance", spacing.median);
    std::optional<double> groups;
    if (species.group_distance)
        groups = count_groups(host, model.world, *agents, *species.group_distance);
    add("groups", groups);
    add("speed", mean_of(host.workers(), agents->columns[model.columns.pace]));
    for (int axis = 0; axis < model.world.dimensions; ++axis)
        add(std::string("heading_") + "xyz"[axis], order.heading[axis]);
    if (const auto boldness = model.column_of(index, Trait::boldness)) {
        add("bold_share", bold_share(agents->columns[*boldness]));
        add("breaks", static_cast<double>(engine.state.breaks(index)));
    }
}

}  // namespace

Frame frame_of(const Engine& engine) {
    Frame frame{engine.settings.get("title").text(), engine.state.step,
                engine.settings.get("world.meters_per_unit").number(),
                engine.settings.get("world.seconds_per_step").number(),
                engine.site.obstacles().scenery()};
    for (std::size_t index = 0; index < engine.model.species.size(); ++index)
        frame.species.push_back(species_frame(engine, index));
    return frame;
}

std::vector<Metric> metrics_of(const Engine& engine) {
    std::vector<Metric> metrics;
    for (std::size_t index = 0; index < engine.model.species.size(); ++index)
        add_metrics(engine, index, metrics);
    return metrics;
}

}  // namespace throng
