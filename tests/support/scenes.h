#pragma once

#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "support/checks.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"

namespace throng::test {

/// Input files that are given as values.
struct GivenInputs : Inputs {
    void warn(const std::string& text) override { warnings.push_back(text); }
    SolidMap solid_map(const std::string& path) override { return maps.at(path); }
    Raster raster(const std::string& path, CellUnit /*unit*/) override { return rasters.at(path); }
    std::vector<StartRow> start_rows(const std::string& path, const StartQuery& query) override {
        return rows.at(query.frame ? path + "@" + std::to_string(*query.frame) : path);
    }

    std::vector<std::string> warnings;
    std::map<std::string, SolidMap> maps;
    std::map<std::string, Raster> rasters;
    std::map<std::string, std::vector<StartRow>> rows;
};

using Changes = std::vector<std::string>;

inline Settings changed(Settings settings, const Changes& changes) {
    std::vector<std::string> notes;
    for (const std::string& change : changes) apply_override(settings, change, "--set", notes);
    return settings;
}

inline Settings scene(const std::string& toml, const Changes& changes = {}) {
    return changed(parse_scenario(toml, "scene.toml"), changes);
}

inline Settings built_in(const std::string& name, const Changes& changes = {}) {
    for (const BuiltInScenario& scenario : built_in_scenarios())
        if (scenario.name == name) return scene(std::string(scenario.text), changes);
    throw std::out_of_range("no scenario " + name);
}

/// The scenario of the school's reference table.
inline Settings school(const Changes& changes = {}) {
    std::ostringstream text;
    text << std::ifstream(source_path("tests/agents/school.toml")).rdbuf();
    return scene(text.str(), changes);
}

inline std::unique_ptr<Simulation> start(const Settings& settings,
                                         const ExecutionOptions& execution = {1},
                                         GivenInputs inputs = {}) {
    return find_model("agents").start(settings, inputs, execution);
}

/// With the agents of each named species at these points, in the order of their ids, facing east.
inline std::unique_ptr<Simulation> start_at(Settings settings,
                                            const std::map<std::string, std::vector<Point>>& points,
                                            GivenInputs inputs = {}) {
    for (const auto& [species, positions] : points) {
        settings.set("species." + species + ".start.file", species, "test");
        std::vector<StartRow>& rows = inputs.rows[species];
        for (const Point& position : positions)
            rows.push_back({static_cast<std::uint32_t>(rows.size()), 0, position, {1, 0}});
    }
    return start(settings, {1}, std::move(inputs));
}

inline Simulation& run(Simulation& simulation, int steps) {
    for (int i = 0; i < steps; ++i) simulation.step();
    return simulation;
}

template <class Change>
void edit(Simulation& simulation, const Change& change) {
    simulation.apply({simulation.steps_taken(), change});
}

inline std::optional<double> find_metric(const std::vector<Metric>& metrics,
                                         const std::string& name) {
    for (const Metric& metric : metrics)
        if (metric.name == name) return metric.value;
    throw std::out_of_range("no metric " + name);
}

/// NaN where it is undefined.
inline double metric(const Simulation& simulation, const std::string& name) {
    return find_metric(simulation.metrics(), name).value_or(NAN);
}

template <class Number>
Point point_in(const std::vector<Number>& numbers, std::size_t agent, int dimensions) {
    Point point{};
    for (int axis = 0; axis < dimensions; ++axis) point[axis] = numbers[agent * dimensions + axis];
    return point;
}

inline Point position_of(const Frame& frame, std::size_t agent, std::size_t species = 0) {
    return point_in(frame.species[species].positions, agent, frame.scenery.dimensions);
}

inline Point heading_of(const Frame& frame, std::size_t agent, std::size_t species = 0) {
    return point_in(frame.species[species].headings, agent, frame.scenery.dimensions);
}

inline std::string saved(const Simulation& simulation) {
    std::string bytes;
    ByteWriter writer([&](std::string_view piece) { bytes += piece; });
    simulation.save(writer);
    return bytes;
}

inline std::unique_ptr<Simulation> load(const Settings& settings, const std::string& bytes,
                                        const ExecutionOptions& execution = {1}) {
    ByteReader reader(bytes);
    return find_model("agents").load(settings, reader, execution);
}

}  // namespace throng::test
