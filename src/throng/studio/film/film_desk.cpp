#include "throng/studio/film/film_desk.h"

#include <fmt/core.h>

#include <utility>

#include "throng/scenario/film/free_parameters.h"
#include "throng/studio/film/film_views.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

/// So that an answer takes a few seconds at most.
constexpr std::size_t max_played_positions = 1'000'000;
constexpr double max_agent_steps = 1e7;

std::optional<std::string> optional_text(const RequestPart& part) {
    return part.is_null() ? std::nullopt : std::optional(part.text());
}

std::optional<double> optional_number(const RequestPart& part) {
    return part.is_null() ? std::nullopt : std::optional(part.number(-1e300, 1e300));
}

std::unique_ptr<TrackSource> dropped_tracks(const RequestPart& request) {
    const RequestPart given = request["options"];
    const auto text = [&](const char* name) { return optional_text(given[name]).value_or(""); };
    const TrackOptions options{.columns = parse_columns(text("columns")),
                               .species = text("species"),
                               .fps = optional_number(given["fps"]),
                               .scale = optional_number(given["scale"]),
                               .unit = text("unit"),
                               .point = text("point"),
                               .min_likelihood = optional_number(given["min-likelihood"]),
                               .trust_ids = !given["trust-ids"].is_null(),
                               .y_down = parse_y_axis(text("y-axis"))};
    std::vector<NamedBytes> files;
    for (const RequestPart& file : request["files"].items(100'000))
        files.push_back({file["name"].text(), file["bytes"].bytes()});
    auto tracks = tracks_of_files(files, request["name"].text(), options);
    check_choices(tracks->info(), options);
    return tracks;
}

/// Tracks in a scenario's world have its edges, unless they do not lie within it.
void put_into_world(Film& film, const Scenery& world) {
    film.info.y_down = false;
    film.info.is_run = !film.info.fps;    // its frames are then numbered by steps
    std::int64_t inside_less_strays = 0;  // of which a tracker makes a few
    for (const TrackFrame& frame : *film.frames)
        for (const Point& at : frame.positions)
            inside_less_strays +=
                at[0] >= 0 && at[0] <= world.size[0] && at[1] >= 0 && at[1] <= world.size[1] ? 1
                                                                                             : -9;
    if (inside_less_strays < 0) return;
    film.info.world = world;
    film.tank = choose_tank(*film.tracks(), {});
    film.tank_source = "world";
}

/// As a fit does, a model gets walls just around tracks that outline no tank.
Film with_walls(Film film) {
    if (film.tank || film.info.world || film.tank_source.empty()) return film;
    if (const std::optional<FittedTank> fitted = fit_tank(*film.tracks())) film.tank = fitted->tank;
    return film;
}

TrackMeasures measures_of(const Film& film) {
    return measure_tracks({film.prepared()}, {.keep_table = true}).tracks;
}

}  // namespace

FilmDesk::FilmDesk(const RequestPart& request, const Scenery* world) {
    const RequestPart options = request["options"];
    bool is_cut = false;
    film_ = hold_film(dropped_tracks(request),
                      {optional_text(options["frames"]), optional_number(options["smooth"]),
                       optional_text(options["tank"])},
                      max_played_positions, is_cut);
    if (is_cut)
        film_.info.notes.push_back(
            fmt::format("The studio takes a million positions, so this ends at frame {0}. "
                        "For the next stretch, give --frames {0}:",
                        film_.info.last_frame));
    if (world != nullptr && options["scale"].is_null()) put_into_world(film_, *world);
    measures_ = measures_of(film_);
}

Value FilmDesk::describe(Body& body) const {
    const auto pair = [](const auto& fact) { return Value::List{fact.first, fact.second}; };
    return object({{"view", describe_film(film_, measures_, body)},
                   {"facts", list_of(throng::describe(measures_), pair)},
                   {"warnings", list_of(measures_.info.notes)},
                   {"plots", describe_film_plots(measures_, nullptr)}});
}

Value FilmDesk::stage(const Recipe& recipe) const {
    std::vector<std::string> notes;
    const Staging staging(recipe.settings, with_walls(film_), true, notes);
    Settings settings = staging.settings();
    // What a model for open water leaves off, such as turning from walls, it needs in a tank.
    for (const FreeParameter& free : apply_fit_table(settings, staging.scales()))
        if (!settings.has_table(parent_path(free.path)) || settings.get(free.path) == Value(0.0))
            settings.set(free.path, free.at(0.5), "[fit]");
    adapt_to_scales(settings, staging.scales());
    return object({{"sets", list_of(differences(recipe.original, settings), describe_assignment)},
                   {"startName", film_start_name},
                   {"startText", staging.start_file(film_)}});
}

Value FilmDesk::lay_beside(const Recipe& recipe, const FileStore& files,
                           const ExecutionOptions& execution, Body& body) const {
    std::vector<std::string> notes;
    const Staging staging(recipe.settings, with_walls(film_), false, notes);
    const std::string start = staging.start_file(film_);
    const std::unique_ptr<ScenarioRun> run = files.start(
        staging.settings(), execution, notes,
        start.empty() ? FileStore::Extra() : FileStore::Extra{{film_start_name, start}});

    // Births may make any scenario too large, so the limits are kept as it runs.
    double agent_steps = 0;
    std::size_t agents = 0;
    const auto is_affordable = [&] {
        if (run->steps_taken() % 16 == 0) {
            agents = 0;
            for (const SpeciesFrame& species : run->frame().species) agents += species.ids.size();
        }
        agent_steps += static_cast<double>(agents) + 4;
        return agent_steps <= max_agent_steps &&
               agent_steps <= 3 * max_played_positions * staging.filming().steps_a_frame;
    };
    Film model;
    try {
        model = film_run(*run, staging.filming(), film_.length(), is_affordable);
    } catch (const Cancelled&) {
        throw InputError(
            fmt::format("{} has too many agents to run here for as long as the film; "
                        "lower its count, or choose a stretch with --frames",
                        recipe.name));
    }
    const TrackMeasures measures = measures_of(model);
    return object({{"view", describe_film(model, measures, body)},
                   {"warnings", list_of(notes)},
                   {"plots", describe_film_plots(measures_, &measures)}});
}

}  // namespace throng::studio
