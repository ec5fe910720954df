#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/experiment/fit/fit_runs.h"
#include "throng/experiment/identity.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/film/free_parameters.h"
#include "throng/tracks/measure/prepare.h"

namespace throng {

/// The runs of a model that are spent on its scores.
inline constexpr std::int64_t judging_runs = 24;

/// What the user asks of a fit, besides the film.
struct FitRequest {
    std::vector<ScenarioSource> models;  ///< empty for the built-in fish models
    std::vector<std::string> sets;       ///< PATH=VALUE, for every model
    std::vector<std::string> free;       ///< PATH=LOW:HIGH, in place of each model's `[fit]`
    std::optional<std::int64_t> runs;
    std::optional<std::int64_t> seed;
    Preparation preparation;
    std::string command;  ///< for the report
};

/// A scenario that has been set up as the film is, and tried.
struct FitModel {
    std::string name;
    Staging staging;
    Settings settings;  ///< the staged ones, with the values that are held
    std::vector<FreeParameter> free;
    std::vector<std::string> observables;
    InputFiles files;  ///< those that the scenario names

    /// Runs that start where `part` of the film does, and are as long. It has no values yet.
    FitRound round_like(const Film& part) const;
};

struct FitPlan {
    Film film;
    Film fitted;    ///< its first two thirds
    Film held_out;  ///< the rest
    std::vector<FitModel> models;
    std::int64_t runs = 0;  ///< of each model, with the judging ones
    std::string command;
    std::vector<std::string> notes;  ///< warnings for the user
};

/// Reads the film and the models, and makes no run. Throws InputError for what cannot be fitted.
FitPlan plan_fit(std::shared_ptr<TrackSource> tracks, const FitRequest& request,
                 const ExecutionOptions& execution);

/// All that decides the runs.
Identity identity_of(const FitPlan& plan);

}  // namespace throng
