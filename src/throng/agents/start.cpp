#include "throng/agents/start.h"

#include <algorithm>
#include <utility>

#include "throng/agents/scenery.h"

namespace throng {
namespace {

using Rows = std::optional<std::vector<StartRow>>;

/// Reads the species' start file if it has one, and then sets its count to match.
Rows read_start_file(Engine& engine, Inputs& inputs, const Species& species) {
    Settings& settings = engine.settings;
    const Value& file = settings.get(species.path("start.file"));
    if (file.is_none()) {
        if (!settings.is_set(species.path("count")))
            settings.refuse(species.path("count"), "missing; give a whole number, or a start.file");
        return std::nullopt;
    }
    StartQuery query{species.name, std::nullopt, engine.model.world.dimensions};
    if (const Value& frame = settings.get(species.path("start.frame")); !frame.is_none())
        query.frame = frame.whole();
    std::vector<StartRow> rows = inputs.start_rows(file.text(), query);
    settings.set(species.path("count"), static_cast<std::int64_t>(rows.size()), file.text());
    return rows;
}

}  // namespace

Engine start_engine(const Settings& settings, Inputs& inputs, const Machine& machine) {
    read_empty_world(settings);  // a map in a 3-D world is refused before it is read
    std::shared_ptr<const SolidMap> map;
    if (const Value& path = settings.get("obstacles.map"); !path.is_none())
        map = std::make_shared<SolidMap>(inputs.solid_map(path.text()));
    Engine engine(settings, std::move(map), machine);
    const Model& model = engine.model;

    std::vector<Rows> files;
    std::vector<double> counts;
    for (const Species& species : model.species) {
        files.push_back(read_start_file(engine, inputs, species));
        counts.push_back(engine.settings.get(species.path("count")).number());
    }
    check_room(engine.settings, model, engine.machine, counts);

    for (std::size_t index = 0; index < model.species.size(); ++index) {
        SortedPoints agents(*engine.host, model.world.dimensions,
                            model.species[index].column_count);
        Word& next_id = engine.state.herds[index].next_id;
        if (const Rows rows = std::move(files[index])) {
            engine.newcomers(index).add_from_file(agents, *rows);
            for (const StartRow& row : *rows) next_id = std::max(next_id, row.id + 1);
        } else {
            next_id = static_cast<Word>(counts[index]);
            engine.newcomers(index).add_at_random(agents, 0, next_id);
        }
        engine.state.replace_agents(model, index, std::move(agents));
    }
    return engine;
}

}  // namespace throng
