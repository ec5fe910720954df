#include "throng/io/scenario_file.h"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/io/raster/geotiff.h"
#include "throng/io/raster/image.h"
#include "throng/io/tracks/track_source.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/events/driven_rows.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_missing(const std::string& name) {
    std::error_code ignored;
    for (const fs::path& meant : {fs::path(name + ".toml"), fs::path(name) / "scenario.toml"}) {
        if (!fs::is_regular_file(meant, ignored)) continue;
        throw InputError(
            fmt::format("{}: this is no scenario file; did you mean '{}'?", name, meant.string()));
    }
    std::vector<std::string> names;
    for (const BuiltInScenario& scenario : built_in_scenarios()) names.emplace_back(scenario.name);
    for (const BuiltInScenario& experiment : built_in_experiments()) {
        if (names.emplace_back(experiment.name) != name) continue;
        throw InputError(
            name + ": this is an experiment, not a scenario; `throng list` shows how to run it");
    }
    const std::string nearest = nearest_word(fs::path(name).stem().string(), names);
    throw InputError(fmt::format("{}: no such file or built-in scenario; {}", name,
                                 nearest.empty() ? "`throng list` shows the built-in ones"
                                                 : fmt::format("did you mean '{}'?", nearest)));
}

ScenarioSource read_source(const std::string& name) {
    if (name.ends_with(".throng")) {
        throw InputError(fmt::format(
            "{0}: this is a checkpoint, not a scenario; go on with `throng run --resume {0}`",
            name));
    }
    return {name, read_file(name, max_scenario_bytes), fs::path(name).parent_path().string()};
}

}  // namespace

ScenarioSource find_scenario(const std::string& name) {
    std::error_code ignored;
    // A folder of results may well have the name of its built-in scenario.
    const fs::file_type type = fs::status(name, ignored).type();
    if (type != fs::file_type::not_found && type != fs::file_type::directory)
        return read_source(name);
    for (const BuiltInScenario& scenario : built_in_scenarios())
        if (scenario.name == name) return {name, std::string(scenario.text), ""};
    refuse_missing(name);
}

Settings parse_scenario(const ScenarioSource& source) {
    return parse_scenario(source.bytes, source.name, source.folder, [](const std::string& path) {
        return read_file(path, max_scenario_bytes);
    });
}

Settings read_scenario(const std::string& name) {
    return parse_scenario(find_scenario(name));
}

EditLog read_edit_log(const std::string& name) {
    std::error_code ignored;
    const fs::path path =
        fs::is_directory(name, ignored) ? fs::path(name) / "edits.toml" : fs::path(name);
    // A run that nobody changed writes no log.
    if (path != name && !fs::exists(path, ignored) &&
        fs::exists(fs::path(name) / "checkpoint.throng", ignored))
        return {};
    const bool has_size = fs::is_regular_file(path, ignored);  // a pipe may never end
    return parse_edit_log(read_file(path, has_size ? max_driven_log_bytes : max_edit_log_bytes),
                          path.string());
}

Run load_checkpoint(const fs::path& path, const ExecutionOptions& execution) {
    const std::string name = path.string();
    const std::string bytes = read_file(path, execution.memory_bytes);
    Checkpoint checkpoint = parse_checkpoint(bytes, name);
    return {
        .simulation = ScenarioRun::resume(checkpoint, name, path.parent_path().string(), execution),
        .metrics = std::move(checkpoint.metrics),
        .record_every = checkpoint.record_every};
}

std::unique_ptr<ScenarioRun> start_simulation(const Settings& settings,
                                              const ExecutionOptions& execution,
                                              std::vector<std::string>& notes) {
    const auto load = [&](const std::string& path) {
        return read_file(path, execution.memory_bytes);
    };
    const auto decode_tiff = [&](std::string_view bytes, const std::string& name, CellUnit unit) {
        return decode_geotiff(bytes, name, unit, execution.memory_bytes, notes);
    };
    LoadedInputs inputs({load, decode_png, decode_tiff, open_track_container}, notes);
    return ScenarioRun::start(settings, inputs, execution);
}

}  // namespace throng
