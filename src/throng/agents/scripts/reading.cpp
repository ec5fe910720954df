#include "throng/agents/scripts/reading.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "throng/agents/scripts/context.h"
#include "throng/agents/setup/scenery.h"
#include "throng/agents/setup/setup.h"
#include "throng/core/text.h"
#include "throng/params/scripted_rules.h"
#include "throng/simulation/metric.h"

namespace throng {
namespace {

constexpr std::size_t max_patches = 32;
constexpr std::size_t max_metrics = 64;

template <class Work>
void with_places(const Script& script, const Work& work) {
    try {
        work();
    } catch (const script::Mistake& mistake) {
        throw InputError(script.remark(mistake.location, mistake.what()));
    }
}

Script parsed(Script script) {
    with_places(script, [&] {
        script.syntax =
            std::make_shared<script::Node>(script::parse_script(script.entry.value.text()));
    });
    return script;
}

void check_identifier(const Settings& settings, const std::string& path) {
    try {
        script::check_variable_name(last_key(path));
    } catch (const InputError& error) {
        settings.refuse(path, error.what());
    }
}

std::vector<std::string> scripted_rules_of(const Settings& settings, const Species& species) {
    std::vector<std::string> rules = settings.names("rules");
    std::erase_if(rules,
                  [&](const std::string& rule) { return !settings.has_table(species.path(rule)); });
    return rules;
}

void declare_user_state(const RuleSource& source, const std::string& path, Species& species) {
    const Settings& settings = source.settings;
    const std::string name = last_key(path);
    for (const auto& first : species.first_values)
        if (species.state.variables[first.first.index].name == name) return;
    check_identifier(settings, path);
    static const std::vector<std::string> taken{
        "id",    "x",        "y",       "z",     "position", "heading", "velocity",
        "speed", "boldness", "species", "mood",  "hx",       "hy",      "hz",
        "steer", "turn",     "die",     "catch", "spawn",    "kill",    "is_a"};
    const bool is_varied = std::any_of(species.variations.begin(), species.variations.end(),
                                       [&](const Variation& one) { return one.key() == name; });
    if (has_word(taken, name) || is_standard_metric(name) || is_varied ||
        species.state.find(name).exists())
        settings.refuse(path, fmt::format("a species has '{}' already; rename the state", name));
    if (settings.has_table(species.path(name)) && name != "start" && name != "state")
        settings.refuse(
            path, fmt::format("'{}' is a rule of {} too; rename one of them", name, species.name));
    if (path.starts_with("rules.") && !settings.get(path + ".column").is_none())
        settings.refuse(path, "only a species has a start file; give this in its own `state`");
    try {
        const Ref<StateVariable> state = species.state.add(
            {.name = name, .shown = StateVariable::Shown::everywhere, .is_open = true});
        species.first_values.emplace_back(state,
                                          Variation(settings, path, source.files.start_values));
    } catch (const InputError& error) {
        if (species.state.find(name).exists()) throw;
        settings.refuse(path, error.what());
    }
}

/// Gives the species what the program needs beside its state.
void serve(const Settings& settings, const script::Program& program, Model& model,
           Species& species) {
    for (const std::string& column : program.columns) {
        const bool is_kept =
            column == "last.caught" ||
            (column.ends_with(".taken") && settings.has_table("patches." + parent_path(column)));
        if (is_kept && !species.state.find(column).exists())
            species.state.add({.name = column, .is_inherited = false});
        model.counts_catches = model.counts_catches || column == "last.caught";
    }
    for (const std::string& column : program.written)
        if (!has_word(species.written_columns, column)) species.written_columns.push_back(column);
    for (Patch& patch : model.patches)
        for (const char* use : {".take", ".taken", ".add"})
            patch.is_exchanged = patch.is_exchanged || has_word(program.columns, patch.name + use);
    if (program.kills) model.accumulators.add(Accumulator::die());
    if (program.spawns && !species.born.exists()) species.born = species.state.add_total("born");
    species.hunts = species.hunts || program.catches;
    for (const std::string& column : program.sensed) model.sense(column);
    for (const std::string& state : program.changed)
        if (!has_word(model.changed_state, state)) model.changed_state.push_back(state);
    if (species.morale && has_word(program.written, "boldness")) model.sense("boldness");
}

/// One for each choice of species, with the shortest range at which it is searched.
void add_views(const Settings& settings, const Model& model, const script::Program& program,
               Species& species) {
    for (const std::uint64_t bits : program.groups) {
        Rule view{.table = "species." + species.name};
        double count = 0;
        for (std::size_t index = 0; index < model.species.size(); ++index) {
            if ((bits >> index & 1U) == 0) continue;
            view.whom.push_back(index);
            const Value& given = settings.get(model.species[index].path("count"));
            count += given.is_none() ? 0 : given.number();
        }
        if (view.whom.empty()) continue;
        // Where no range is given, cells follow the agents.
        double range = model.world.longest_side() / 4;
        for (const script::Search& search : program.searches)
            if (search.species == bits && search.range > 0)
                range = std::min<double>(range, first_range(model.world, search, count));
        std::optional<Senses>& senses =
            species.script_views.try_emplace(bits, view).first->second.senses;
        if (senses) range = std::min<double>(range, senses->range);
        senses.emplace().range =
            static_cast<float>(std::max(range, model.world.longest_side() / 1e7));
    }
}

void add_built_in_scripts(const Settings& settings, Species& species) {
    for (const Rule& rule : species.rules) {
        if (rule.script.empty()) continue;
        Script& script = species.scripts.emplace_back(
            parsed({rule.table, {rule.script, settings.used().tables.at(rule.table)}}));
        script.name = last_key(rule.table);
        script.is_built_in = true;
    }
}

/// Two corners are a box.
std::vector<Polygon> read_regions(const Settings& settings, const std::string& path) {
    std::vector<Polygon> regions;
    for (const Value& item : settings.get(path).list()) {
        Polygon& corners = regions.emplace_back();
        for (const Value& corner : item.list())
            corners.push_back(read_point(settings, path, corner, 2));
        if (corners.size() < 2)
            settings.refuse(
                path, "expected two corners of a box, or those of a polygon, not " + to_toml(item));
        if (const Point a = corners[0], b = corners[1]; corners.size() == 2)
            corners = {a, {b[0], a[1], 0}, b, {a[0], b[1], 0}};
    }
    return regions;
}

Patch read_patch(const Settings& settings, const World& world, const std::string& name) {
    const std::string table = "patches." + name;
    check_identifier(settings, table);
    require_plane(settings, table);
    for (const std::string other : {"species", "sets", "vars", "metrics"}) {
        if (settings.has_table(join_path(other, name)) || settings.is_set(join_path(other, name)))
            settings.refuse(table,
                            fmt::format("[{}] has this name too; rename one of them", other));
    }
    const double cell = settings.get(table + ".cell").number();
    const double columns = std::max(1.0, std::round(world.size[0] / cell));
    const double rows = std::max(1.0, std::round(world.size[1] / cell));
    if (columns * rows > Patch::max_cells || std::max(columns, rows) > Patch::max_side) {
        settings.refuse(table + ".cell",
                        fmt::format("this makes {:.0f} by {:.0f} cells, and the most is {:.0f} in "
                                    "all and {:.0f} a side; give a larger cell",
                                    columns, rows, Patch::max_cells, Patch::max_side));
    }
    Patch patch{name,
                {static_cast<Word>(columns), static_cast<Word>(rows)},
                static_cast<float>(settings.get(table + ".diffuse").number())};
    if (settings.is_set(table + ".update"))
        patch.update = Script::of_expression(settings, table + ".update");
    const std::string start = table + ".start";
    if (const Value& value = settings.get(start);
        value.is_text() && !names_file(*settings.find(start), value))
        patch.start = Script::of_expression(settings, start);
    patch.regions = read_regions(settings, table + ".regions");
    return patch;
}

void read_metrics(const Settings& settings, const script::Context& world, Model& model) {
    std::vector<std::string> subjects;
    subjects.reserve(world.groups.size());
    for (const auto& group : world.groups) subjects.push_back(group.first);
    for (const std::string& name : settings.names("metrics")) {
        const std::string path = "metrics." + name;
        check_identifier(settings, path);
        if (model.metrics.size() == max_metrics)
            settings.refuse(path, fmt::format("there can be at most {} metrics", max_metrics));
        if (settings.is_set("vars." + name))
            settings.refuse(path, "[vars] has this name too; rename one of them");
        if (settings.has_table("events." + name) || has_word({"step", "seed", "run"}, name))
            settings.refuse(path, "results have a column of this name already; rename the metric");
        Script& metric =
            model.metrics.emplace_back(Script::of_expression(settings, path, subjects));
        metric.name = name;
        metric.compile(metric_context(settings, metric, world));
    }
}

}  // namespace

Script Script::of_statements(const Settings& settings, const std::string& path) {
    return parsed({path, settings.used().values.at(path)});
}

Script Script::of_expression(const Settings& settings, const std::string& path,
                             const std::vector<std::string>& subjects) {
    Script script{path, settings.used().values.at(path), true};
    with_places(script, [&] {
        script.syntax = std::make_shared<script::Node>(
            script::parse_formula(script.entry.value.text(), subjects));
    });
    return script;
}

void Script::compile(script::Context given) {
    context = std::make_shared<script::Context>(std::move(given));
    with_places(*this, [&] {
        program = is_expression ? script::compile_expression(*syntax, *context, "the value")
                                : script::compile_script(*syntax, *context);
    });
}

std::string Script::remark(const script::Location& location, const std::string& cause) const {
    return script_remark(entry, path, location.line, location.column, cause);
}

double first_range(const World& world, const script::Search& search, double count) {
    const double whole = std::min<double>(search.range, 1.01 * length(world.size));
    if (search.nearest == 0 && !search.is_voronoi) return whole;
    // A sphere that holds twice as many as are wanted, where they are spread evenly.
    const double wanted =
        2.0 * (search.nearest > 0 ? search.nearest + 2 : 10) / std::max(count, 1.0);
    const double volume =
        wanted * world.size[0] * world.size[1] * (world.dimensions == 3 ? world.size[2] : 1);
    double radius = world.longest_side() / 1e7;
    const auto holds = [&](double r) {
        return std::numbers::pi * r * r * (world.dimensions == 3 ? r * 4 / 3 : 1);
    };
    while (holds(radius) < volume) radius *= 1.2;  // a root might differ by machine
    return radius * 1.5 < whole ? radius : whole;
}

std::vector<Section> script_sections() {
    Parameter start =
        by_agent({.name = "start",
                  .range = {-1e30, 1e30},
                  .default_value = 0.0,
                  .form = "a formula of x and y in quotes, or the path of a raster or a PNG",
                  .live = false,
                  .help = "Each cell's first value. A picture gives 0 for black and 1 for white.",
                  .holds_script = true});
    start.parts.pop_back();  // a cell has no row in a start file
    Parameter cell =
        range_parameter("cell", 1, "The side of a cell. Cells stretch a little to fill the world.");
    cell.live = false;
    Parameter metric = script_parameter(
        "*", "A metric: an expression of other metrics and of sums over agents(WHO).",
        "an expression in quotes");
    metric.live = false;
    std::vector<Section> sections{
        state_section("species.*"),
        {.pattern = "patches.*",
         .help = "A number on a grid over a 2-D world, such as food, light or scent.",
         .optional = true,
         .parameters = {cell,
                        start,
                        {.name = "regions",
                         .kind = Kind::numbers,
                         .unit = "world units",
                         .range = {-1e10, 1e10},
                         .default_value = Value::List{},
                         .depth = 3,
                         .allows_one = true,
                         .form = "[[[x0, y0], [x1, y1]], ...]",
                         .live = false,
                         .help =
                             "Boxes by two corners, or polygons by more. The cells whose centers "
                             "lie in one start as `inside`."},
                        {.name = "inside",
                         .range = {-1e30, 1e30},
                         .default_value = 1.0,
                         .live = false,
                         .help = "The first value in the regions."},
                        {.name = "diffuse",
                         .range = {0, 1},
                         .default_value = 0.0,
                         .help = "The share of a cell that goes, in equal parts, to its eight "
                                 "neighbors each step."},
                        script_parameter(
                            "update",
                            "A cell's next value, from its patches, x, y, step, vars and chance.",
                            "an expression in quotes")}},
        {.pattern = "metrics",
         .help = "Metrics of your own.",
         .optional = true,
         .parameters = {metric}}};
    for (Section& section : rule_declaration_sections()) sections.push_back(std::move(section));
    return sections;
}

void read_script_files(Settings& settings, Inputs& inputs) {
    std::vector<std::string> paths;
    for (const auto& entry : settings.given().values)
        if (entry.first.ends_with(".script_file") && settings.find(entry.first)->kind == Kind::path)
            paths.push_back(entry.first);
    for (const std::string& path : paths) {
        const std::string script = parent_path(path) + ".script";
        // Of the two, one that --set or a caller gives wins over the one in the file.
        const auto is_in_file = [&](const std::string& key) {
            return settings.given().values.at(key).origin.starts_with(
                settings.given().tables.at("") + ":");
        };
        const bool has_both = settings.given().values.contains(script);
        if (has_both && is_in_file(script) == is_in_file(path))
            settings.refuse(path, "there is a `script` too; keep one of them");
        const std::string file = settings.get(path).text();
        if (!has_both || is_in_file(script)) settings.set(script, inputs.text(file), file + ":1:1");
        settings.set(path, Value(), file);
    }
}

void parse_scripts(const Settings& settings, Species& species) {
    const auto add = [&](const std::string& path, const std::string& name) {
        if (!settings.is_set(path)) return;
        Script& script = species.scripts.emplace_back(Script::of_statements(settings, path));
        script.name = name;
        for (const std::string& key : script::assigned_paths(*script.syntax))
            species.scripted_paths.push_back(species.path(key));
    };
    for (const std::string& rule : scripted_rules_of(settings, species))
        add("rules." + rule + ".script", rule);
    add(species.path("script"), "script");
}

void declare_scripted(const RuleSource& source, Species& species) {
    const Settings& settings = source.settings;
    std::vector<std::string> tables{species.path("state")};
    for (const std::string& rule : scripted_rules_of(settings, species)) {
        tables.push_back("rules." + rule + ".state");
        for (const std::string& key : settings.names("rules." + rule + ".parameters")) {
            const std::string path = species.path(join_path(rule, key));
            if (settings.find(path)->kind != Kind::number) continue;
            check_moods(settings, species, path);
            // A script finds its columns by name, so each may count as a table of its own.
            RuleSource one = source;
            one.first_variation = species.variations.size();
            const bool by_moods = has_moods(*settings.find(path), settings.get(path));
            one.by_agent(by_moods ? path + ".bold" : path);
            if (by_moods) one.by_agent(path + ".timid");
        }
    }
    for (const std::string& table : tables)
        for (const std::string& name : settings.used().values_in(table))
            declare_user_state(source, join_path(table, name), species);
}

void compile_scripts(const Settings& settings, Model& model) {
    bool has_any = !first_script_path(settings).empty() || settings.has_table("metrics");
    for (Species& species : model.species) {
        add_built_in_scripts(settings, species);
        if (species.scripts.empty()) continue;
        species.longest_move = longest_move(settings, model.world, species);
        has_any = true;
    }
    if (!has_any) return;
    for (const std::string& rule : settings.names("rules"))
        if (const std::string path = "rules." + rule + ".script"; settings.is_set(path))
            Script::of_statements(settings, path);  // one that no species uses is still parsed
    for (const std::string& name : settings.names("patches")) {
        if (model.patches.size() == max_patches)
            settings.refuse("patches." + name,
                            fmt::format("there can be at most {} patches", max_patches));
        model.patches.push_back(read_patch(settings, model.world, name));
    }
    const script::Context world = world_context(settings, model);
    for (Patch& patch : model.patches) {
        if (patch.start) patch.start->compile(cell_context(patch, false, world));
        if (patch.update) patch.update->compile(cell_context(patch, true, world));
    }
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        Species& species = model.species[index];
        if (species.scripts.empty()) continue;
        const script::Context own = species_context(settings, model, index, world);
        for (Script& script : species.scripts) {
            script.compile(rule_context(script.name, own));
            try {
                serve(settings, script.program, model, species);
            } catch (const InputError& error) {
                throw InputError(script.remark({}, error.what()));
            }
            add_views(settings, model, script.program, species);
        }
    }
    read_metrics(settings, world, model);
    model.has_scripts = true;
}

std::string first_script_path(const Settings& settings) {
    for (const std::string& name : settings.names("species"))
        if (const std::string path = "species." + name + ".script"; settings.is_set(path))
            return path;
    for (const char* table : {"rules", "patches"})
        if (settings.has_table(table)) return table;
    return "";
}

}  // namespace throng
