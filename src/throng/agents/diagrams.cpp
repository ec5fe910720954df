#include "throng/agents/diagrams.h"

#include <algorithm>
#include <cmath>

#include "throng/agents/rules/pair.h"
#include "throng/agents/sense.h"
#include "throng/agents/step.h"
#include "throng/model/battle_charts.h"
#include "throng/model/color.h"

namespace throng {
namespace {

double boldness_after(const Morale& morale, double friends, double enemies, bool was_bold) {
    if (morale.surface() != Surface::planes)
        return boldness_of(morale.nerve_after(friends, enemies, Morale::first_nerve(was_bold)));
    const float ratio = morale.switch_ratio.typical;
    if (enemies > ratio * friends) return 0;
    return was_bold || friends > ratio * enemies ? 1 : 0;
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
    for (std::size_t index = 0; index < model.species.size(); ++index)
        copy.replace_agents(model, index, {*engine.host, engine.state.herds[index].agents});
    sense(model, copy);
    count_sides(model, engine.site, copy);

    std::vector<Chart> charts;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        if (!species.morale) continue;
        const Morale& morale = *species.morale;
        MoralePlane plane{.title = morale_title(species),
                          .color = species.color,
                          .boldness_after = std::bind_front(boldness_after, morale),
                          .least_extent = 1};
        if (morale.kills()) plane.kill = morale.kill_ratio.typical;
        const Herd& herd = copy.herds[index];
        const StateColumns state = copy.columns(model, index);
        for (const Word slot : slots_by_id(herd.agents, engine.state.herds[index].next_id)) {
            plane.agents.push_back({float_of(state[morale.friend_sum][slot]) + 1,
                                    float_of(state[morale.enemy_sum][slot]),
                                    float_of(state.boldness[slot]) > bold_above});
        }
        charts.push_back(morale_chart(plane));
    }
    return charts;
}

struct Kernel {
    std::string name;
    std::vector<Bell> bells;

    bool operator==(const Kernel&) const = default;
};

/// Of a species' `climb` rules.
std::vector<Kernel> kernels_of(const Species& species) {
    std::vector<Kernel> kernels;
    for (const Rule& rule : species.rules) {
        if (rule.potential && !rule.feeds_morale && !rule.potential->has_headings)
            kernels.push_back({rule.table.substr(species.path("").size()), rule.potential->bells});
    }
    return kernels;
}

Chart chart_of(const std::string& title, const std::vector<Kernel>& kernels) {
    std::vector<KernelCurve> curves;
    double widest = 0;
    for (const auto& [name, bells] : kernels) {
        for (const Bell& bell : bells) widest = std::max(widest, bell.width);
        const std::size_t index = curves.size();
        curves.push_back({name, index % 2 == 0 ? warm_color(index / 2) : cool_color(index / 2),
                          [bells = bells](double r) {
                              double sum = 0;
                              for (const auto& [height, width] : bells)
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

Chart pair_chart(const Settings& settings, const Species& species) {
    const double range = settings.get(species.path("pair.range")).number();
    Chart chart{"The pair rule of " + species.name, {"distance", 0, range}, {"strength", 0, 0}};
    for (const std::string key : {"attraction", "alignment"}) {
        const std::vector<double> table = tabulate(settings, species.path("pair." + key), range);
        std::vector<Point> path;
        for (Word i = 0; i < Pair::stretches; i += 8) {
            path.push_back({(i + 0.5) * range / Pair::stretches, table[i], 0});
            if (i < Pair::stretches / 20) continue;  // 1 / r would flatten all the rest
            chart.y.low = std::min(chart.y.low, table[i]);
            chart.y.high = std::max(chart.y.high, table[i]);
        }
        const bool is_first = chart.marks.empty();
        chart.marks.push_back({is_first ? Chart::Style::line : Chart::Style::dashed_line,
                               key,
                               is_first ? warm_color(0) : cool_color(0),
                               {std::move(path)}});
    }
    const double margin = chart.y.high > chart.y.low ? (chart.y.high - chart.y.low) / 10 : 1;
    chart.y.low -= margin;
    chart.y.high += margin;
    return chart;
}

std::vector<Chart> pair_charts(const Engine& engine) {
    std::vector<Chart> charts;
    for (const Species& species : engine.model.species)
        if (engine.settings.has_table(species.path("pair")))
            charts.push_back(pair_chart(engine.settings, species));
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
    if (any([&](const Species& one) { return engine.settings.has_table(one.path("pair")); }))
        names.emplace_back("pair");
    return names;
}

std::vector<Chart> diagram_of(const Engine& engine, const std::string& name) {
    if (name == "morale") return morale_charts(engine);
    if (name == "kernels") return kernel_charts(engine.model);
    if (name == "pair") return pair_charts(engine);
    throw std::out_of_range("there is no diagram " + name);
}

}  // namespace throng
