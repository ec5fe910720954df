#include "throng/agents/views/views.h"

#include <algorithm>
#include <cmath>

#include "throng/agents/step/step.h"
#include "throng/core/text.h"
#include "throng/simulation/battle_charts.h"
#include "throng/simulation/color.h"

namespace throng {
namespace {

/// `nerves` are those of a timid agent and of a bold one.
double boldness_after(const Morale& morale, const std::array<Nerve, 2>& nerves, double friends,
                      double enemies, bool was_bold) {
    if (morale.surface() != MoraleSurface::planes)
        return boldness_of(morale.nerve_after(friends, enemies, nerves[was_bold ? 1 : 0]));
    const float ratio = morale.switch_ratio.typical;
    if (enemies > ratio * friends) return 0;
    return was_bold || friends > ratio * enemies ? 1 : 0;
}

/// Of the median agent in a mood. With two variables, a fresh agent's may lie in another basin.
Nerve typical_nerve(const Morale& morale, const StateColumns& state, Word count, bool is_bold) {
    std::vector<std::pair<float, float>> nerves;
    for (Word slot = 0; slot < count && morale.nerve_y.exists(); ++slot) {
        if ((float_of(state.boldness[slot]) > bold_above) == is_bold)
            nerves.emplace_back(float_of(state[morale.nerve_x][slot]),
                                float_of(state[morale.nerve_y][slot]));
    }
    if (nerves.empty()) return Morale::first_nerve(is_bold);
    const auto median = nerves.begin() + std::ssize(nerves) / 2;
    std::nth_element(nerves.begin(), median, nerves.end());
    return {median->first, median->second};
}

/// Where agents differ in their morale, one chart cannot be right for each.
std::string morale_title(const Species& species) {
    const bool differs = species.first_motion_variation > 0;
    return (differs ? "The median morale of " : "The morale of ") + species.name;
}

std::vector<Chart> morale_charts(const Engine& engine) {
    // The sums that the next step will act on, taken from a copy so that the run stays as it is.
    const Model& model = engine.model;
    State copy(*engine.host, model);
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        copy.populations[index].row_height = engine.state.populations[index].row_height;
        copy.replace_agents(model, index, {*engine.host, engine.state.populations[index].agents});
    }
    sense(model, copy);
    count_sides(model, engine.environment, copy);

    std::vector<Chart> charts;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        if (!species.morale) continue;
        const Morale& morale = *species.morale;
        const Population& population = copy.populations[index];
        const StateColumns state = copy.columns(model, index);
        const std::array nerves{typical_nerve(morale, state, population.agents.count(), false),
                                typical_nerve(morale, state, population.agents.count(), true)};
        MoralePlane plane{.title = morale_title(species),
                          .color = species.color,
                          .boldness_after = std::bind_front(boldness_after, morale, nerves),
                          .least_extent = 1,
                          .is_stressed = morale.is_stressed()};
        if (morale.kills()) plane.kill = morale.kill_ratio.typical;
        for (const Word slot :
             slots_by_id(population.agents, engine.state.populations[index].next_id)) {
            const auto [losses, suppression] = morale.stress(state, slot);
            plane.agents.push_back({float_of(state[morale.friend_sum][slot]) + 1,
                                    float_of(state[morale.enemy_sum][slot]) + losses + suppression,
                                    float_of(state.boldness[slot]) > bold_above,
                                    losses + suppression, morale.steps_to_rally(state, slot) > 0});
        }
        charts.push_back(morale_chart(plane));
    }
    return charts;
}

struct Kernel {
    std::string name;
    std::vector<Gaussian> gaussians;

    bool operator==(const Kernel&) const = default;
};

/// Of a species' `climb` rules.
std::vector<Kernel> kernels_of(const Species& species) {
    std::vector<Kernel> kernels;
    for (const Rule& rule : species.rules) {
        if (rule.potential && !rule.feeds_morale && !rule.potential->has_headings)
            kernels.push_back(
                {rule.table.substr(species.path("").size()), rule.potential->gaussians});
    }
    return kernels;
}

Chart chart_of(const std::string& title, const std::vector<Kernel>& kernels) {
    std::vector<KernelCurve> curves;
    double widest = 0;
    for (const auto& [name, gaussians] : kernels) {
        for (const Gaussian& gaussian : gaussians) widest = std::max(widest, gaussian.width);
        const std::size_t index = curves.size();
        curves.push_back({name, index % 2 == 0 ? warm_color(index / 2) : cool_color(index / 2),
                          [gaussians = gaussians](double r) {
                              double sum = 0;
                              for (const auto& [height, width] : gaussians)
                                  sum += height * std::exp(-r * r / (2 * width * width));
                              return sum;
                          }});
    }
    return kernel_chart(title, curves, 3.5 * widest);
}

/// Species with the same kernels share a chart.
std::vector<Chart> kernel_charts(const Model& model) {
    std::vector<Chart> charts;
    std::vector<std::vector<Kernel>> shown;
    for (const Species& species : model.species) {
        const std::vector<Kernel> kernels = kernels_of(species);
        if (kernels.empty()) continue;
        const std::size_t same = std::find(shown.begin(), shown.end(), kernels) - shown.begin();
        if (same < shown.size()) {
            charts[same].title += " and " + species.name;
        } else {
            shown.push_back(kernels);
            charts.push_back(chart_of("The kernels of " + species.name, kernels));
        }
    }
    return charts;
}

}  // namespace

std::vector<std::string> diagram_names_of(const Engine& engine) {
    const auto any = [&](const auto& has_it) {
        return std::any_of(engine.model.species.begin(), engine.model.species.end(), has_it);
    };
    std::vector<std::string> names;
    if (any([](const Species& one) { return one.morale.has_value(); }))
        names.emplace_back("morale");
    if (any([](const Species& one) { return !kernels_of(one).empty(); }))
        names.emplace_back("kernels");
    for (const Species& species : engine.model.species)
        for (const Rule& rule : species.rules)
            if (rule.diagram && !has_word(names, rule.type->name()))
                names.push_back(rule.type->name());
    return names;
}

std::vector<Chart> diagram_of(const Engine& engine, const std::string& name) {
    if (name == "morale") return morale_charts(engine);
    if (name == "kernels") return kernel_charts(engine.model);
    std::vector<Chart> charts;
    for (const Species& species : engine.model.species)
        for (const Rule& rule : species.rules)
            if (rule.diagram && rule.type->name() == name) charts.push_back(*rule.diagram);
    if (charts.empty()) throw std::out_of_range("there is no diagram " + name);
    return charts;
}

}  // namespace throng
