#include "throng/agents/setup/setup.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/agents/setup/scenery.h"

namespace throng {
namespace {

struct Adviser {
    void say(const std::string& path, std::string_view text) {
        advice.push_back(settings.remark(path, text));
    }

    /// A saved scenario gives every default, so only another value tells of a wish.
    void if_changed(const std::string& path, std::string_view reason) {
        if (settings.get(path) != settings.find(path)->default_value)
            say(path, fmt::format("this has no effect {}", reason));
    }

    void on_morale(const std::string& table, const Morale& morale) {
        constexpr std::array<int, 8> controls_of{0, 1, 2, 3, 4, 3, 3, 4};  // by MoraleSurface
        const int used = controls_of[morale.surface_index];
        const std::string where = "on the surface " + to_toml(settings.get(table + ".surface"));
        for (int control = used; control < 4; ++control)
            if_changed(table + "." + "abcd"[control], where);
        if (morale.surface() == MoraleSurface::planes) return;
        const auto is_zero = [](const CatastropheControl& control) {
            return control.per_friend == 0 && control.per_enemy == 0 && control.constant == 0 &&
                   control.constant_column == ByAgent::shared;
        };
        if (!std::all_of(morale.controls.begin(), morale.controls.end(), is_zero)) return;
        const int sign = morale.surface() <= MoraleSurface::butterfly ? 1 : -1;
        say(table + ".surface",
            fmt::format("all controls are 0, so moods ignore friends and enemies; try "
                        "a = {{ friend = {}, enemy = {} }}",
                        0.5 * sign, -0.5 * sign));
    }

    void on_grid(const Model& model, const FieldGrid& grid) {
        double narrowest = INFINITY;
        for (const FieldPlan::Field& field : grid.plan.fields)
            for (const Gaussian& gaussian : field.gaussians)
                narrowest = std::min(narrowest, gaussian.width);
        if (const Value& cell = settings.get("fields.cell");
            cell.is_number() && cell.number() > narrowest) {
            say("fields.cell",
                fmt::format("a grid this coarse blurs the width or well of {:.6g}; a "
                            "fifth of that is accurate",
                            narrowest));
        }
        if (model.obstacles_hide)
            say("obstacles.block_sight", "fields on a grid pass through obstacles; pairs do not");
    }

    void on_goals(const Engine& engine, std::size_t species, const Rule& rule) {
        for (const Point& goal : rule.goals) {
            const Route* route = engine.environment.route_to(goal);
            if (!route) return;
            const OnHost agents = engine.agents(species);
            Word cut_off = 0;
            for (Word slot = 0; slot < agents->count(); ++slot)
                cut_off +=
                    route->has_way_from(engine.model.world.point(agents->place(slot))) ? 0 : 1;
            // A map has a few closed yards; many agents without a way tell of a misplaced goal.
            if (cut_off <= agents->count() / 10) continue;
            say(rule.table + ".at", fmt::format("about {} of {} agents have no way to {}", cut_off,
                                                agents->count(), describe_point(goal, 2)));
        }
    }

    const Settings& settings;
    std::vector<std::string> advice;
};

}  // namespace

std::vector<std::string> advice_on(const Engine& engine) {
    const Settings& settings = engine.settings;
    const Model& model = engine.model;
    Adviser adviser{settings};
    for (const Species& species : model.species)
        if (species.morale) adviser.on_morale(species.path("morale"), *species.morale);
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        for (const Rule& rule : model.species[index].rules) {
            adviser.advice.insert(adviser.advice.end(), rule.advice.begin(), rule.advice.end());
            adviser.on_goals(engine, index, rule);
        }
    }
    if (model.grid) {
        adviser.on_grid(model, *model.grid);
    } else {
        for (const char* path : {"fields.update_every", "fields.background"})
            adviser.if_changed(path, "without fields on a grid");
    }
    if (!settings.is_set("terrain.heights")) {
        for (const char* path : {"terrain.max_slope", "terrain.block_sight"})
            adviser.if_changed(path, "without terrain.heights");
    }
    if (!model.ground_hides) adviser.if_changed("terrain.eye_height", "unless the ground hides");
    return std::move(adviser.advice);
}

}  // namespace throng
