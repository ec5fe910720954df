// What a reader accepts is also run for a step, since the engine trusts it from then on.

#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "targets.h"
#include "throng/formats/grid/grids.h"
#include "throng/formats/pattern/pattern_file.h"
#include "throng/formats/table.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"
#include "throng/script/formula.h"
#include "throng/tracks/start_file.h"
#include "throng/tracks/tracks.h"

namespace throng::fuzz {
namespace {

/// The engine must refuse what does not fit this, so a far larger allocation is a finding.
ExecutionOptions small_execution() {
    return {.threads = 1, .memory_bytes = 4'000'000};
}

/// A step of more may rightly take long.
constexpr std::size_t most_stepped = 300;

std::size_t count_agents(const Simulation& simulation) {
    std::size_t count = 0;
    for (const SpeciesFrame& species : simulation.frame().species) {
        count += species.ids.size();
        require(std::all_of(species.headings.begin(), species.headings.end(),
                            [](float part) { return std::isfinite(part); }),
                "headings are finite");
    }
    return count;
}

void take_steps(ScenarioRun& played, int steps) {
    for (int step = 0; count_agents(played) <= most_stepped && step < steps; ++step) played.step();
}

/// What was accepted and written must be accepted again.
template <class Read>
auto read_back(const Read& read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw std::logic_error(std::string("what was written is refused: ") + error.what());
    }
}

/// Every file that the scenario names holds `bytes`.
std::unique_ptr<ScenarioRun> start_with(const Settings& settings, std::string_view bytes) {
    std::vector<std::string> notes;
    const auto no_decoder = [](auto&&...) { throw InputError("libraries decode these"); };
    LoadedInputs inputs({[&](const std::string&) { return std::string(bytes); },
                         [&](auto&&...) { return no_decoder(), GrayPicture{}; },
                         [&](auto&&...) { return no_decoder(), Raster{}; }},
                        notes);
    return ScenarioRun::start(settings, inputs, small_execution());
}

void start_from(std::string_view bytes) {
    static const Settings scene = parse_scenario("species.a = { start.file = 'in' }", "scene");
    take_steps(*start_with(scene, bytes), 1);
}

/// Every cell as it is read, or the refusal.
std::string transcript(ByteSource source) {
    std::string cells;
    try {
        TableReader table(std::move(source), "in", {{"x", "y"}, "a table"});
        const std::size_t columns = table.column_names().size();
        while (table.next_row()) {
            for (std::size_t column = 0; column < columns; ++column) cells += table.text(column);
            if (const auto id = table.find_column("id")) table.whole(*id);
            for (const char* name : {"x", "y"}) {
                const double number = table.number(table.find_column(name).value_or(0)).value_or(0);
                require(std::isfinite(number), "a number is finite");
                cells += to_toml(number);
            }
        }
    } catch (const InputError& error) {
        require(std::string_view(error.what()).starts_with("in:"), "a refusal names the file");
        return "refused";
    }
    return cells;
}

}  // namespace

void read_table(std::string_view bytes) {
    // The first piece tells the encoding, so it is not cut short.
    std::size_t at = 0;
    const auto in_pieces = [&] {
        const std::string_view piece = bytes.substr(at, at == 0 ? 64 : 1 + at % 7);
        at += piece.size();
        return piece;
    };
    const std::string whole = transcript(source_of(bytes));
    const std::string pieced = transcript(in_pieces);
    if (whole == "refused" || pieced == "refused") throw InputError("refused");
    require(whole == pieced, "a table reads the same in any pieces");
}

void read_start_file(std::string_view bytes) {
    std::vector<std::string> notes;
    StartQuery query{"a", {}, bytes.size() % 4 == 3 ? 3 : 2};
    if (bytes.size() % 5 == 4) query.frame = 1;
    if (bytes.size() % 7 == 6) query.columns = {"speed"};
    std::int64_t last_id = -1;
    for (const StartRow& row : parse_start_file(bytes, "in", query, notes)) {
        require(row.id > last_id && row.id <= StartRow::max_id, "ids rise within their range");
        require(row.values.size() == query.columns.size(), "each column asked for has a value");
        for (int axis = 0; axis < 3; ++axis) {
            require(std::isfinite(row.position[axis]) && std::isfinite(row.heading[axis]),
                    "positions and headings are finite");
        }
        last_id = row.id;
    }
    start_from(bytes);
}

void read_tracks(std::string_view bytes) {
    read_tracks_alone(bytes);
    start_from(bytes);
}

void read_map(std::string_view bytes) {
    const SolidMap map = parse_moving_ai_map(bytes, "in");
    require(!map.solid.empty() && map.solid.size() == std::size_t{map.width} * map.height,
            "a map has all its cells");
    static const Settings scene =
        parse_scenario("obstacles.map = 'in'\nspecies.a = { count = 3, avoid = {} }", "scene");
    take_steps(*start_with(scene, bytes), 1);
}

void read_grid(std::string_view bytes) {
    std::vector<std::string> notes;
    const Raster grid =
        parse_esri_ascii(bytes, "in", static_cast<CellUnit>(bytes.size() % 3), notes);
    require(!grid.values.empty() && grid.values.size() == std::size_t{grid.width} * grid.height,
            "a grid has all its cells");
    require(std::none_of(grid.values.begin(), grid.values.end(),
                         [](float value) { return std::isinf(value); }),
            "no value is infinite");
    for (const double side : {grid.cell_width, grid.cell_height})
        require(side > 0 && std::isfinite(side), "cells have a size");
    static const Settings scene = parse_scenario(
        "terrain.heights = 'in'\nspecies.a = { count = 3, flow.rasters = ['in', 'in'] }", "scene");
    take_steps(*start_with(scene, bytes), 1);
}

void read_pattern(std::string_view bytes) {
    std::vector<std::string> notes;
    const CellPattern pattern = parse_pattern(std::string(bytes), "in", notes);
    pattern.for_each_run([&](const CellPattern::Run& run) {
        for (const CellPattern::Box& box : {pattern.cells, pattern.frame}) {
            require(run.length > 0 && run.x >= box.left &&
                        run.x + run.length <= box.left + box.width && run.y >= box.top &&
                        run.y < box.top + box.height,
                    "each run lies in the pattern's boxes");
        }
    });

    static const Settings scene =
        parse_scenario("model = 'life'\nworld.size = [70, 40]\nlife.pattern = 'in'", "scene");
    const auto played = start_with(scene, bytes);
    std::string text;
    write_rle([&](std::string_view piece) { text += piece; }, played->frame());
    require(
        read_back([&] { return start_with(played->settings(), text); })->hash() == played->hash(),
        "a board reads back the same");
    played->step();
}

void read_formula(std::string_view bytes) {
    const auto lookup = [](const std::string& name) { return (name.back() - 'm') * 0.3; };
    const Formula formula(bytes);
    const double value = formula.evaluate(lookup);
    require(std::isfinite(value), "a formula's value is finite");
    require(Formula(formula.filled_in(bytes, "r", lookup)).evaluate(lookup) == value,
            "numbers in place of names give the same value");
}

void read_scenario(std::string_view bytes) {
    const Settings settings = parse_scenario(bytes, "in");
    settings.check_complete();
    const std::string text = write_scenario(settings);
    require(write_scenario(read_back([&] { return parse_scenario_text(text, "in"); })) == text,
            "a scenario reads back the same");
    take_steps(*start_with(settings, "x,y\n1,2\n"), 1);
}

void read_edit_log(std::string_view bytes) {
    EditLog log = parse_edit_log(bytes, "in");
    const std::string text = write_edit_log(log);
    require(write_edit_log(read_back([&] { return parse_edit_log_text(text, "in"); })) == text,
            "a log reads back the same");

    static const Settings scene = parse_scenario(
        "species = { minnow = { count = 20, school = {} }, shark.count = 2, guest.source = 'dis' }",
        "scene");
    log.resize(std::min<std::size_t>(log.size(), 6));
    for (LoggedEdit& logged : log) logged.edit.step = 0;
    const auto played = start_with(scene, "");
    played->replay(std::move(log));
    take_steps(*played, 1);
}

void read_checkpoint(std::string_view bytes) {
    // No change would get past the checksum, so it is made right.
    std::string sealed(bytes.substr(0, std::max<std::size_t>(bytes.size(), 4) - 4));
    const auto checksum = static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(sealed.data()), sealed.size()));
    ByteWriter([&](std::string_view piece) { sealed += piece; }).put(checksum);

    const auto played = ScenarioRun::restore(sealed, small_execution());
    played->metrics();
    take_steps(*played, 2);
    const std::string saved = played->snapshot();
    require(read_back([&] { return ScenarioRun::restore(saved, small_execution()); })->hash() ==
                played->hash(),
            "a run goes on from its own checkpoint");
}

}  // namespace throng::fuzz
