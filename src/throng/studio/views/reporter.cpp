#include "throng/studio/views/reporter.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "throng/core/text.h"
#include "throng/studio/obstacle_changes.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/views/battle.h"
#include "throng/studio/views/cells.h"
#include "throng/studio/views/controls.h"

namespace throng::studio {
namespace {

constexpr std::uint32_t most_cover_cells = 512;  // along a side; it is sent with each frame

Value describe_new_rows(const MetricHistory& history, Body& body) {
    const MetricTable& table = history.table();
    const auto keep = static_cast<std::ptrdiff_t>(history.rows_sent());
    const std::vector<double> steps(table.steps.begin() + keep, table.steps.end());
    const std::vector<double> values(table.values.begin() + keep * std::ssize(table.names),
                                     table.values.end());
    return object(
        {{"keep", whole(keep)}, {"steps", body.add(steps)}, {"values", body.add(values)}});
}

/// An edit may take away the layer that is watched.
Value describe_watched_layer(const Simulation& simulation, const Watch& watch, Body& body) {
    if (!watch.layer) return {};
    const std::vector<std::string> names = simulation.layer_names();
    if (std::find(names.begin(), names.end(), *watch.layer) == names.end()) return {};
    return describe_layer(*watch.layer, simulation.layer(*watch.layer), body);
}

bool has_species(const Frame& frame, const std::string& name) {
    return std::any_of(frame.species.begin(), frame.species.end(),
                       [&](const SpeciesFrame& species) { return species.name == name; });
}

}  // namespace

Reporter::Reporter(Settings original, std::int64_t last_version)
    : original_(std::move(original)), version_(last_version) {}

bool Reporter::has_sent(const Settings& settings) const {
    const auto& values = settings.given().values;
    return std::equal(values.begin(), values.end(), sent_values_.begin(), sent_values_.end(),
                      [](const auto& a, const auto& b) {
                          return a.first == b.first && a.second.value == b.second.value;
                      });
}

Value Reporter::describe_steep(const Scenery& scenery, Body& body) const {
    const auto& now = scenery.impassable;
    if (now == sent_impassable_ ||
        (now && sent_impassable_ && now->solid == sent_impassable_->solid))
        return {};
    return object({{"impassable", describe_bitmap(now.get(), body)}});
}

/// A large run that moves gives only its counts, and now and then its main plots.
Value Reporter::describe_readings(Player& player, const Frame& frame) {
    constexpr std::size_t few_agents = 5000;
    constexpr std::int64_t steps_between_plots = 5;
    const ScenarioRun& played = player.timeline().played();
    const std::vector<std::int64_t>& rows = player.timeline().metrics().table().steps;
    Value::Table readings;
    if (std::binary_search(rows.begin(), rows.end(), frame.step)) return readings;

    std::size_t agents = 0;
    for (const SpeciesFrame& species : frame.species) agents += species.ids.size();
    if (const bool is_paused = !player.wait(); is_paused || agents <= few_agents) {
        for (const Metric& metric : played.metrics())
            readings.set(metric.name, or_null(metric.value));
        return readings;
    }
    const bool are_plots_due = std::abs(frame.step - plots_read_at_) >= steps_between_plots;
    if (are_plots_due) plots_read_at_ = frame.step;
    for (const MetricInfo& metric : played.metric_infos()) {
        if (metric.role == MetricInfo::Role::living || metric.role == MetricInfo::Role::dead ||
            (are_plots_due && has_word(highlights_.plots, metric.name)))
            readings.set(metric.name, or_null(played.metric(metric.name)));
    }
    return readings;
}

Value Reporter::describe_setup(const ScenarioRun& played, const Frame& frame, Body& body) {
    const Settings& settings = played.settings();
    const auto describe_polygon = [](const Polygon& polygon) {
        return list_of(polygon, [](const Point& corner) { return list_of(corner); });
    };
    const Battlefield field = battlefield_of(played, most_cover_cells);
    const auto looks_of = [&](const SpeciesFrame& species) {
        return describe_looks(species, field.radius_of(species.name));
    };
    Value::Table setup = object({{"version", ++version_},
                                 {"title", settings.get("title")},
                                 {"about", settings.get("about")},
                                 {"model", settings.get("model")},
                                 {"seed", to_toml(settings.get("seed"))},
                                 {"species", list_of(frame.species, looks_of)},
                                 {"discs", describe_discs(frame.scenery, body)},
                                 {"polygons", list_of(frame.scenery.polygons, describe_polygon)},
                                 {"mainControls", list_of(highlights_.controls)},
                                 {"mainPlots", list_of(highlights_.plots)},
                                 {"mainTint", played.start_settings().get("studio.color_by")},
                                 {"mainLayer", played.start_settings().get("studio.layer")},
                                 {"film", played.start_settings().get("studio.film")},
                                 {"fitControls", list_of(highlights_.fitted)},
                                 {"comparisons", highlights_.comparisons},
                                 {"metricNames", list_of(played.metric_names())},
                                 {"layerNames", list_of(played.layer_names())},
                                 {"patchNames", list_of(settings.names("patches"))},
                                 {"diagramNames", list_of(played.diagram_names())},
                                 {"takesObstacles", takes_obstacles(settings)}});
    setup.set("groups", describe_controls(settings, original_, highlights_.controls));
    return setup;
}

Value Reporter::describe_start(const ScenarioRun& played, const std::vector<std::string>& warnings,
                               Body& body) {
    const Frame frame = played.frame();
    highlights_ = highlights_of(played, frame);
    sent_values_ = played.settings().given().values;
    sent_impassable_ = frame.scenery.impassable;
    const Battlefield field = battlefield_of(played, most_cover_cells);
    Value::Table opened =
        object({{"ground", describe_ground(frame, is_in_meters(frame, &field), body)},
                {"warnings", list_of(warnings)}});
    opened.set("setup", describe_setup(played, frame, body));
    return opened;
}

Value Reporter::describe_revision(const ScenarioRun& played, Settings original, Body& body) {
    original_ = std::move(original);
    sent_values_ = played.settings().given().values;
    return describe_setup(played, played.frame(), body);
}

Value Reporter::describe_frame(Player& player, const Watch& watch, Body& body) {
    const ScenarioRun& played = player.timeline().played();
    MetricHistory& history = player.timeline().metrics();
    const Frame frame = played.frame();
    const bool explains = watch.agent && has_species(frame, watch.agent->species);
    if (!explains) inspector_ = {};
    Value::Table described =
        object({{"timeline", player.describe()},
                {"setup", Value()},
                {"steep", describe_steep(frame.scenery, body)},
                {"species", describe_agents(frame, watch, body)},
                {"battle", describe_battle(frame, battlefield_of(played, most_cover_cells), body)},
                {"board", describe_board(frame, watch.window, body)},
                {"layer", describe_watched_layer(played, watch, body)},
                {"explanation", explains ? inspector_.describe(played, *watch.agent) : Value()},
                {"metrics", describe_new_rows(history, body)},
                {"readings", describe_readings(player, frame)}});
    if (!has_sent(played.settings())) {
        described.set("setup", describe_setup(played, frame, body));
        sent_values_ = played.settings().given().values;
    }
    sent_impassable_ = frame.scenery.impassable;
    history.mark_sent();
    return described;
}

}  // namespace throng::studio
