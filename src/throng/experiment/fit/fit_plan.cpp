#include "throng/experiment/fit/fit_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/experiment/shared_inputs.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"
#include "throng/scenario/text/studio_keys.h"

namespace throng {
namespace {

constexpr std::int64_t usual_runs = 4000;
constexpr std::int64_t min_runs = 100;
constexpr std::int64_t max_runs_of_model = 1'000'000;
constexpr std::size_t min_frames = 60;
constexpr std::size_t max_film_positions = 20'000'000;
constexpr std::size_t max_free = 24;

void check_film(const Film& film) {
    const auto refuse = [&](const std::string& problem) {
        throw InputError(film.info.name + ": " + problem);
    };
    if (film.info.individuals < 2) refuse("it holds one individual, and a fit needs a group");
    if (std::cmp_less(film.length(), min_frames))
        refuse(fmt::format("the film is too short to fit: it has {} frames, and a fit needs {}",
                           film.length(), min_frames));
    double positions = 0;
    double steps = 0;
    std::int64_t with_group = 0;
    const TrackFrame* earlier = nullptr;
    for (const TrackFrame& frame : *film.frames) {
        positions += static_cast<double>(frame.positions.size());
        with_group += frame.positions.size() > 1 ? 1 : 0;
        if (earlier && film.info.are_adjacent(earlier->number, frame.number)) {
            IndividualFinder finder(earlier->individuals);
            for (const std::uint32_t one : frame.individuals) steps += finder.find(one) ? 1 : 0;
        }
        earlier = &frame;
    }
    if (2 * with_group < film.length())
        refuse(
            fmt::format("the film is too broken to fit: only {} of its {} frames hold two "
                        "individuals, and the rest are gaps",
                        with_group, film.length()));
    if (2 * steps < positions)
        refuse(
            fmt::format("the film is too broken to fit: only {:.0f}% of its positions have one "
                        "in the next frame, so gaps hide most steps",
                        100 * steps / positions));
}

/// Fish are filmed in a tank, also where a short film does not show all of it.
void assume_tank(Film& film, std::vector<std::string>& notes) {
    if (film.tank || film.info.world) return;
    const std::optional<FittedTank> fitted = fit_tank(*film.tracks());
    if (!fitted) return;
    film.tank = fitted->tank;
    notes.push_back(fmt::format(
        "{}: the positions outline no tank, so the walls are put just around them; give the true "
        "ones with --tank, or `--tank none` for open water",
        film.info.name));
}

std::vector<FreeParameter> choose_free(FitModel& model, bool takes_all, const Film& film,
                                       const FitRequest& request, std::vector<std::string>& notes) {
    const FilmScales& scales = model.staging.scales();
    if (request.free.empty()) return apply_fit_table(model.settings, scales);
    std::vector<FreeParameter> free;
    free.reserve(request.free.size());
    for (const std::string& text : request.free)
        free.push_back(parse_free(model.settings, text, scales, "--free"));
    if (!takes_all) return free;
    // A run's film may be of this very model, whose own values are then the right ones.
    if (!film.info.is_run) apply_fit_table(model.settings, scales);
    std::vector<std::string> held;
    for (const std::string& path : adapt_to_scales(model.settings, scales))
        if (std::ranges::find(free, path, &FreeParameter::path) == free.end())
            held.push_back(last_key(path) + " = " + to_toml(model.settings.get(path)));
    if (!held.empty())
        notes.push_back(
            fmt::format("{}: its own values do not suit this film's units, so it is "
                        "held at {}",
                        model.name, join_words(held, "and")));
    return free;
}

/// Starts the model at both ends of the ranges, which also reads its files.
void try_model(FitModel& model, const Film& film, const ExecutionOptions& execution,
               std::vector<std::string>& notes) {
    const FitRound round = model.round_like(film);
    SharedInputs inputs(execution.memory_bytes, round.files);
    for (const double end : {0.0, 1.0}) {
        Value::List values;
        for (const FreeParameter& free : model.free) values.push_back(free.at(end));
        const Settings asked = with_values(round.settings, round.paths, values);
        const auto started = ScenarioRun::start(asked, inputs, execution);
        for (const std::string& path : started->start_settings().changes_from(asked))
            if (has_word(round.paths, path))
                throw InputError(
                    fmt::format("{}: {} cannot vary, since the film or a start file decides it",
                                model.name, path));
    }
    for (const std::string& path : round.paths) {
        if (std::ranges::count(round.paths, path) > 1)
            throw InputError(fmt::format("{}: {} is given two ranges", model.name, path));
        if (parent_path(path) == "vars" && !is_variable_used(model.settings, last_key(path)))
            notes.push_back(fmt::format("{}: nothing uses {}", model.name, path));
    }
    for (const std::string& warning : inputs.warnings()) notes.push_back(warning);
    model.files = inputs.files();
}

FitModel plan_model(const ScenarioSource& source, const FitRequest& request, FitPlan& plan,
                    const ExecutionOptions& execution) {
    const std::string& name = source.name;
    const bool takes_all = is_built_in_fish_model(source.bytes);
    const Staging staging(parse_scenario(source), plan.film, takes_all, plan.notes);
    FitModel model{name, staging, staging.settings()};
    model.free = choose_free(model, takes_all, plan.film, request, plan.notes);
    for (const std::string& assignment : request.sets) {
        for (const std::string& path :
             apply_override(model.settings, assignment, "--set", plan.notes)) {
            const std::string species = "species." + staging.filming().species;
            if (has_word({"", "world", species + ".start"}, parent_path(path)) ||
                path == species + ".count")
                model.settings.refuse(path,
                                      "the film decides this; state it in a file of your own");
            if (std::erase_if(model.free, [&](const auto& one) { return one.path == path; }) > 0 &&
                !request.free.empty())
                model.settings.refuse(path, "this is to be fitted, too");
        }
    }
    if (request.seed) model.settings.set("seed", *request.seed, "--seed");
    if (model.free.empty())
        throw InputError(
            name +
            ": it has nothing to fit; give --free PATH=LOW:HIGH, or ranges in a table [fit]");
    if (model.free.size() > max_free)
        throw InputError(fmt::format("{}: {} free parameters are too many; the most is {}", name,
                                     model.free.size(), max_free));
    model.observables = fitted_observables(plan.film.observed({}, 10'000));
    if (!staging.filming().sees_walls) std::erase(model.observables, "wall_gap");
    target_of(plan.held_out, model.observables);  // refuses a part in which nobody moves
    try_model(model, plan.fitted, execution, plan.notes);
    return model;
}

}  // namespace

FitRound FitModel::round_like(const Film& part) const {
    FitRound round{without_studio(settings), files, staging.filming(), part.length(),
                   target_of(part, observables)};
    if (std::string start = staging.start_file(part); !start.empty())
        round.files[film_start_name] = std::move(start);
    for (const FreeParameter& parameter : free) round.paths.push_back(parameter.path);
    return round;
}

FitPlan plan_fit(std::shared_ptr<TrackSource> tracks, const FitRequest& request,
                 const ExecutionOptions& execution) {
    FitPlan plan{.runs = request.runs.value_or(usual_runs), .command = request.command};
    if (plan.runs < min_runs || plan.runs > max_runs_of_model)
        throw InputError(fmt::format("--runs: expected {} to {}, not {}", min_runs,
                                     max_runs_of_model, plan.runs));
    bool is_cut = false;
    plan.film = hold_film(std::move(tracks), request.preparation, max_film_positions, is_cut);
    if (is_cut)
        throw InputError(
            fmt::format("{}: a fit takes {} million positions at most; choose a stretch, as with "
                        "--frames {}:{}",
                        plan.film.info.name, max_film_positions / 1'000'000,
                        plan.film.info.first_frame, plan.film.info.last_frame));
    check_film(plan.film);
    if (!request.preparation.tank) assume_tank(plan.film, plan.notes);
    const std::size_t frames = plan.film.frames->size();
    plan.fitted = plan.film.part(0, frames - frames / 3);
    plan.held_out = plan.film.part(frames - frames / 3, frames);

    std::vector<ScenarioSource> sources = request.models;
    if (sources.empty() && !request.free.empty())
        throw InputError(
            "--free: say whose parameters these are, with --model and a scenario of "
            "your own, " +
            join_words(built_in_fish_models(), "or"));
    if (sources.empty())
        for (const std::string& name : built_in_fish_models())
            sources.push_back(find_scenario(name));
    for (const ScenarioSource& source : sources) {
        if (std::ranges::count(sources, source.name, &ScenarioSource::name) > 1)
            throw InputError("--model: " + source.name + " is named twice");
        plan.models.push_back(plan_model(source, request, plan, execution));
    }
    return plan;
}

Identity identity_of(const FitPlan& plan) {
    const auto digest_of = [](const std::string& text) {
        return fmt::format("the digest {:016x}", hash_text(text));
    };
    Identity identity{{release_key, std::string(version())}, {"runs", std::to_string(plan.runs)}};
    for (std::size_t index = 0; index < plan.models.size(); ++index) {
        const FitModel& model = plan.models[index];
        const FitRound round = model.round_like(plan.fitted);
        const std::string prefix = fmt::format("model {}", index + 1);
        identity[prefix] = model.name;
        Value::List seen{round.frames, round.filming.smoothing};
        for (const std::vector<double>& sample : round.target.samples)
            seen.emplace_back(Value::List(sample.begin(), sample.end()));
        identity[prefix + ", what is seen of the film"] = digest_of(to_toml(seen));
        for (const FreeParameter& free : model.free)
            identity[fmt::format("{}, the range of {}", prefix, free.path)] =
                fmt::format("{}:{}", free.low, free.high);
        for (const auto& [path, bytes] : round.files)
            identity[fmt::format("{}, {}", prefix, path)] = digest_of(bytes);
        identity[prefix + ", its values"] = digest_of(write_scenario(round.settings));
    }
    return identity;
}

}  // namespace throng
