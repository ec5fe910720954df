#include "throng/agents/setup/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/agents/scripts/patches.h"
#include "throng/agents/scripts/reading.h"
#include "throng/agents/setup/scenery.h"
#include "throng/agents/setup/start_values.h"
#include "throng/agents/step/grid_fit.h"

namespace throng {
namespace {

using Rows = std::optional<std::vector<StartRow>>;

/// Reads the species' start file if it has one, and then sets its count to match. What parameters
/// take from its columns is added to `values`.
Rows read_start_file(Settings& settings, Inputs& inputs, const std::string& species,
                     StartValues& values) {
    const auto path = [&](const char* key) { return "species." + species + "." + key; };
    if (is_driven(settings, species) && !settings.is_set(path("count")))
        settings.set(path("count"), 0, "source");
    const Value& file = settings.get(path("start.file"));
    const std::vector<std::string> with_columns = paths_with_columns(settings, species);
    if (file.is_none()) {
        if (!with_columns.empty())
            settings.refuse(with_columns.front(),
                            "a column needs a start file; set " + path("start.file"));
        if (!settings.is_set(path("count")))
            settings.refuse(path("count"), "missing; give a whole number, or a start.file");
        return std::nullopt;
    }
    StartQuery query{species, std::nullopt, read_empty_world(settings).dimensions};
    if (const Value& frame = settings.get(path("start.frame")); !frame.is_none())
        query.frame = frame.whole();
    for (const std::string& parameter : with_columns)
        query.columns.push_back(settings.get(parameter + ".column").text());
    if (const Value& roles = settings.get(path("start.columns")); !roles.is_none())
        query.roles = roles.text();
    query.all_species = settings.names("species");
    std::vector<StartRow> rows = inputs.start_rows(file.text(), query);
    take_start_values(settings, species, rows, values);
    settings.set(path("count"), static_cast<std::int64_t>(rows.size()), file.text());
    return rows;
}

/// Gives the world a size if it has none, and else warns of one that distorts the terrain.
void fit_world_to_heights(Settings& settings, const EnvironmentFiles& files, Inputs& inputs) {
    const std::string path = "world.size";
    const Point size = read_empty_world(settings).size;
    const auto found = files.rasters.find(heights_key());
    if (found == files.rasters.end()) {
        if (!settings.is_set(path))
            settings.set(path, Value::List{size[0], size[1]}, "the default");
        return;
    }
    const Raster& heights = *found->second;
    const double east = heights.width * heights.cell_width;
    const double north = heights.height * heights.cell_height;
    if (!settings.is_set(path)) {
        const double unit = settings.get("world.meters_per_unit").number();
        settings.set(path, Value::List{east / unit, north / unit},
                     settings.get("terrain.heights").text());
    } else if (const double stretch = size[0] / east / (size[1] / north);
               std::max(stretch, 1 / stretch) > 1.05) {
        inputs.warn(settings.remark(
            path,
            fmt::format(
                "this distorts the terrain, which is {:.6g} by {:.6g} m; give [{:.6g}, {:.6g}], "
                "or leave the size out",
                east, north, size[0], size[0] * north / east)));
    }
}

/// Puts a species where the scenario starts it: as its file's rows say, or else at random.
void place(Engine& engine, std::size_t index, const Rows& rows) {
    const Model& model = engine.model;
    const Species& species = model.species[index];
    SortedPoints agents(*engine.host, model.world.dimensions, species.column_count);
    Word& next_id = engine.state.populations[index].next_id;
    if (species.is_driven) {
        next_id = 0;  // its count says only how many to expect
    } else if (rows) {
        engine.newcomers(index).add_from_file(agents, *rows);
        for (const StartRow& row : *rows) next_id = std::max(next_id, row.id + 1);
    } else {
        next_id = static_cast<Word>(engine.settings.get(species.path("count")).whole());
        engine.newcomers(index).add_at_random(agents, 0, next_id, engine.state);
    }
    engine.state.replace_agents(model, index, std::move(agents));
}

}  // namespace

Engine start_engine(const Settings& settings, Inputs& inputs, const ExecutionOptions& execution,
                    const RuleCatalog& rules) {
    // The counts come first, as the choice between pairs and a grid depends on them.
    Settings counted = settings;
    read_script_files(counted, inputs);
    std::vector<Rows> files;
    std::vector<double> counts;
    StartValues values;
    for (const std::string& species : settings.names("species")) {
        files.push_back(read_start_file(counted, inputs, species, values));
        counts.push_back(counted.get("species." + species + ".count").number());
    }
    EnvironmentFiles environment_files = read_environment_files(settings, inputs);
    fit_world_to_heights(counted, environment_files, inputs);
    environment_files.start_values = std::move(values);
    Engine engine(std::move(counted), std::move(environment_files), execution, rules);
    check_room(engine.settings, engine.model, engine.execution, counts);
    for (std::size_t index = 0; index < files.size(); ++index)
        place(engine, index, std::exchange(files[index], {}));
    fit_grids(engine.model, engine.state);
    start_patches(engine, inputs);
    for (const std::string& text : advice_on(engine)) inputs.warn(text);
    return engine;
}

void restart_engine(Engine& engine, std::int64_t seed, Inputs& inputs) {
    Settings& settings = engine.settings;
    Model& model = engine.model;
    engine.state.grid.computing = {};  // ends it, before its fields go
    engine.state = State(engine.device(), model);
    settings.set("seed", seed, "--seeds");
    model.seed = static_cast<std::uint64_t>(seed);
    if (settings.get("obstacles.count").whole() > 0) {  // only those lie where the seed says
        engine.environment = Environment(*engine.host, engine.device(), settings, model,
                                         engine.files, engine.execution);
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        StartValues known;  // the model has them already
        const bool has_file = settings.is_set(species.path("start.file"));
        place(engine, index,
              has_file ? read_start_file(settings, inputs, species.name, known) : std::nullopt);
    }
    fit_grids(engine.model, engine.state);
    start_patches(engine, inputs);
}

}  // namespace throng
