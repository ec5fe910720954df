#include "throng/report/fit/fit_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "throng/core/text.h"
#include "throng/io/claimed_folder.h"
#include "throng/io/files.h"
#include "throng/report/fit/fit_report.h"
#include "throng/scenario/scenario.h"
#include "throng/tracks/measure_tracks.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr const char* film_copy_name = "fitted-film.csv";
constexpr std::size_t max_copied_positions = 500'000;

void check_fit_folder(const fs::path& folder, bool replace, const FitPlan& plan) {
    constexpr std::array of_others = {"checkpoint.throng", "results.sqlite", "ramp.csv",
                                      "ramp.sqlite", "metrics.csv"};
    constexpr std::array own = {"fitted.toml",  "posterior.csv", "report.html",
                                "summary.json", film_start_name, film_copy_name};
    if (const auto found = files_among(folder, of_others); !found.empty())
        throw InputError(
            fmt::format("{}: this folder holds the {} of another command, whose report "
                        "or summary a fit would replace; choose another, such as one "
                        "inside it",
                        folder.string(), found.front()));
    const std::vector<std::string> found = files_among(folder, own);
    for (const std::string& name : found)
        if (std::error_code ignored; fs::equivalent(folder / name, plan.film.info.name, ignored))
            throw InputError(plan.film.info.name +
                             ": the fit would replace these very tracks; choose another folder");
    if (replace) remove_database(folder / FitJournal::name);
    if (!replace && !fs::exists(folder / FitJournal::name)) require_no_results(folder, found);
}

/// The film's beginning in the model's world, for the studio.
std::string film_copy(const Film& film, const Staging& staging) {
    const std::optional<double> fps = film.info.fps;
    const bool has_unit = staging.filming().scale == 1 && meters_in(film.info.unit);
    std::string text = fmt::format("frame,{0}id,x{1},y{1}\n", fps ? "time," : "",
                                   has_unit ? " (" + film.info.unit + ")" : "");
    std::size_t positions = 0;
    for (const TrackFrame& frame : *film.frames) {
        positions += frame.positions.size();
        if (positions > max_copied_positions) break;
        // Without a rate, only the frames' numbers can tell which step each belongs to.
        const std::string when =
            fps ? fmt::format("{},{}", frame.number, static_cast<double>(frame.number) / *fps)
                : std::to_string(film.info.is_run ? frame.number
                                                  : frame.number / film.info.frame_step);
        for (std::size_t i = 0; i < frame.positions.size(); ++i) {
            const Point place = staging.placed(frame.positions[i]);
            text += fmt::format("{},{},{:.7g},{:.7g}\n", when, frame.individuals[i], place[0],
                                place[1]);
        }
    }
    return text;
}

void write_fitted(const fs::path& folder, const FitPlan& plan, const FittedModel& best) {
    const Staging& staging = best.model->staging;
    const std::string start = staging.start_file(plan.film);
    Settings settings = with_paths(best.settings, [&](const std::string& path) {
        return !start.empty() && path == film_start_name ? path : path_from(folder, path);
    });
    const std::string film = short_name(plan.film.info);
    settings.give({{"title", best.model->name + ", fitted to " + film, "the fit"},
                   {"about",
                    "The values are the best that `throng fit` found. Its report says how sure "
                    "they are, and what they fail to reproduce.",
                    "the fit"},
                   {"studio.film", film_copy_name, "the fit"}});
    if (!start.empty()) write_file(folder / film_start_name, start);
    write_file(folder / film_copy_name, film_copy(plan.film, staging));
    write_file(folder / "fitted.toml", write_scenario(settings));
}

}  // namespace

std::vector<FittedModel> fit_into_folder(const fs::path& folder, bool replace, const FitPlan& plan,
                                         const ExecutionOptions& execution, FitOptions options) {
    const ClaimedFolder claimed(folder);
    check_fit_folder(folder, replace, plan);
    std::vector<FittedModel> ranked;
    try {
        const FitJournal journal(folder, identity_of(plan));
        options.journal = &journal;
        ranked = fit_models(plan, execution, options);
    } catch (const FailingModel&) {
        remove_database(folder / FitJournal::name);  // the next command will be another one
        throw;
    }
    write_fitted(folder, plan, ranked.front());
    write_file(folder / "posterior.csv", posterior_csv(ranked));
    report::save(report::fit_document(plan, ranked), folder);
    write_file(folder / "summary.json", to_json(plan, ranked));
    remove_database(folder / FitJournal::name);
    return ranked;
}

}  // namespace throng
