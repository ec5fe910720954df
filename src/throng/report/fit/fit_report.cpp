#include "throng/report/fit/fit_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/text.h"
#include "throng/report/fit/fit_folder.h"
#include "throng/report/words.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::report {
namespace {

/// Mean scores that differ by less are not told apart in words.
constexpr double close_scores = 0.02;
constexpr double strong_correlation = 0.7;

std::string spoken(const Score& score) {
    return lowercase(score.title.substr(0, 1)) + score.title.substr(1);
}

double held_out_of(const FittedModel& fitted) {
    return fitted.judgment.mean(&Score::held_out);
}

std::string ranking_answer(const std::vector<FittedModel>& ranked) {
    const FittedModel& best = ranked.front();
    std::string text = fmt::format(
        "{} {} {} from the held-out part of the film, where 0 is equal and 1 has nothing in "
        "common. "
        "Two of its own runs lie {} apart, so a perfect model would score about that.",
        best.model->name, ranked.size() > 1 ? "fits best. It lies" : "lies",
        number(held_out_of(best), 2), number(best.judgment.mean(&Score::floor), 2));
    if (ranked.size() == 1) return text;
    const bool is_close = held_out_of(ranked[1]) - held_out_of(best) < close_scores;
    return text + fmt::format(" {} follows with {}{}.", ranked[1].model->name,
                              number(held_out_of(ranked[1]), 2),
                              is_close ? ", which is too close to tell them apart" : "");
}

/// How the model differs from the film, at an observable that it misses.
std::string miss_of(const Score& score) {
    if (!score.is_distribution()) {
        double excess = 0;
        for (std::size_t lag = 0; lag < score.film.size(); ++lag)
            excess += score.runs[lag].value - score.film[lag];
        return fmt::format("its individuals hold their course {} than the film's",
                           excess > 0 ? "longer" : "less long");
    }
    const std::string unit = score.unit.empty() ? "" : " " + score.unit;
    if (std::abs(score.model_mean - score.film_mean) > 0.25 * score.film_spread)
        return fmt::format("its mean{} is {}{}, and the film's {}",
                           score.places[0] < 0 ? " to either side" : "",
                           number(score.model_mean, 2), unit, number(score.film_mean, 2));
    const double ratio = score.model_spread / score.film_spread;
    if (ratio > 0.8 && ratio < 1.25)
        return "its mean and spread are about right, but not its shape";
    return fmt::format("it varies too {}, with a spread of {}{} against the film's {}",
                       ratio < 1 ? "little" : "much",
                       number(ratio < 1e-3 ? 0 : score.model_spread, 2), unit,
                       number(score.film_spread, 2));
}

void add_misses(std::vector<std::string>& answers, const FittedModel& best) {
    std::vector<Score> missed;
    std::vector<std::string> met;
    for (const Score& score : best.judgment.scores) {
        if (score.is_missed()) {
            missed.push_back(score);
        } else {
            met.push_back(spoken(score));
        }
    }
    std::ranges::sort(missed, {}, [](const Score& score) { return score.floor - score.held_out; });
    for (const Score& score : missed)
        answers.push_back(fmt::format("It fails to reproduce the {}: {} (score {}, floor {}).",
                                      spoken(score), miss_of(score), number(score.held_out, 2),
                                      number(score.floor, 2)));
    if (missed.empty()) {
        answers.emplace_back(
            "In every observable the film is about as near to its runs as they are to each other. "
            "A longer film might yet tell them apart.");
    } else if (!met.empty()) {
        answers.push_back(fmt::format("This film does not tell it from the animals in {}.",
                                      join_words(met, "or")));
    }
}

std::vector<std::string> parameter_answers(const FittedModel& fitted) {
    std::vector<std::string> loose;
    std::vector<std::string> at_edge;
    std::vector<std::string> pairs;
    for (const FittedParameter& one : fitted.parameters) {
        if (!one.is_pinned_down()) loose.push_back(parameter_name(fitted, one));
        if (one.is_at_edge()) at_edge.push_back(parameter_name(fitted, one));
        for (const FittedParameter& other : fitted.parameters)
            if (&one < &other && std::abs(correlation_of(one, other)) > strong_correlation)
                pairs.push_back(parameter_name(fitted, one) + " with " +
                                parameter_name(fitted, other));
    }
    std::vector<std::string> answers{
        loose.empty() ? "The film pins down every parameter to half of its range or less."
                      : fmt::format("The film does not pin down {}: over half of the range remains "
                                    "possible.",
                                    join_words(loose, "or"))};
    if (!pairs.empty())
        answers.push_back(
            fmt::format("Some values can stand in for others, so quote them together: {}.",
                        join_words(pairs, "and")));
    if (!at_edge.empty())
        answers.push_back(
            fmt::format("A wider range might fit better for {}, since the best value "
                        "lies at an end.",
                        join_words(at_edge, "and")));
    return answers;
}

Chapter score_chapter(const std::vector<FittedModel>& ranked) {
    Chapter chapter{
        "The models, ranked",
        "Each cell is the score on the held-out frames, with its floor in brackets: "
        "the same score between two runs of that model. A star marks a miss that chance "
        "does not explain. The score is the Hellinger distance; for the "
        "autocorrelation, which the mean leaves out, it is the root of the mean squared "
        "difference.",
        {{"Observable"}, {{"Mean"}}}};
    Table& table = chapter.table;
    for (const Score& score : ranked.front().judgment.scores) table.rows.push_back({score.title});
    for (const FittedModel& fitted : ranked) {
        table.headings.push_back(fitted.model->name);
        table.rows.front().push_back(fmt::format("{:.2f} ({:.2f})", held_out_of(fitted),
                                                 fitted.judgment.mean(&Score::floor)));
        for (auto row = table.rows.begin() + 1; row != table.rows.end(); ++row) {
            const auto own = std::ranges::find(fitted.judgment.scores, row->front(), &Score::title);
            row->push_back(own == fitted.judgment.scores.end()
                               ? number(NAN)
                               : fmt::format("{}{:.2f} ({:.2f})", own->is_missed() ? "* " : "",
                                             own->held_out, own->floor));
        }
    }
    return chapter;
}

Chapter posterior_chapter(const FittedModel& fitted) {
    Chapter chapter{"The parameters of " + fitted.model->name,
                    "",
                    {{"Parameter", "Best", "90% from", "to", "Range", "Pinned down", "Unit"}},
                    posterior_figures(fitted)};
    for (const std::string& answer : parameter_answers(fitted)) chapter.note += answer + " ";
    chapter.note +=
        "The intervals hold if this model made the film, and are too narrow where it "
        "fails to reproduce it.";
    for (const FittedParameter& one : fitted.parameters)
        chapter.table.rows.push_back({parameter_name(fitted, one), number(one.best.number()),
                                      number(one.low.number()), number(one.high.number()),
                                      number(one.range.low) + " to " + number(one.range.high),
                                      one.is_pinned_down() ? "yes" : "no", one.range.unit});
    return chapter;
}

std::vector<std::pair<std::string, std::string>> fit_facts(const FitPlan& plan,
                                                           const FitModel& best) {
    const Film& film = plan.film;
    const auto frames_of = [](const Film& part) {
        return fmt::format("frames {} to {}", part.frames->front().number,
                           part.frames->back().number);
    };
    std::vector<std::pair<std::string, std::string>> facts{
        {"Film",
         fmt::format("{}, with {}", film.info.name, counted(film.info.individuals, "individual"))},
        {"Frame rate", film.info.fps ? number(*film.info.fps, 4) + " a second" : "unknown"},
        {"Tank", film.tank ? fmt::format("{}, {} by {} {}", name_of(film.tank->shape),
                                         number(2 * film.tank->half[0]),
                                         number(2 * film.tank->half[1]), length_unit(film.info))
                           : "none, so open water"},
        {"Smoothing", film.smoothing > 0 ? number(film.smoothing) + " frames" : "none"},
        {"Fitted to", frames_of(plan.fitted)},
        {"Held out", frames_of(plan.held_out)},
        {"A world unit", fmt::format("{} of the film's{}", number(best.staging.filming().scale),
                                     film.info.unit.empty() ? "" : ", in " + film.info.unit)},
        {"Runs", fmt::format("{} of each model, {} of them for its scores",
                             number(static_cast<double>(plan.runs)), judging_runs)},
        {"Method",
         "sequential approximate Bayesian computation on Wasserstein distances, with "
         "uniform priors and a regression adjustment"}};
    facts.insert(facts.begin() + 1, film.info.facts.begin(), film.info.facts.end());
    return facts;
}

}  // namespace

std::string parameter_name(const FittedModel& fitted, const FittedParameter& parameter) {
    const std::string key = last_key(parameter.range.path);
    const auto alike = std::ranges::count(
        fitted.model->free, key, [](const FreeParameter& one) { return last_key(one.path); });
    return alike == 1 ? key : parameter.range.path;
}

Document fit_document(const FitPlan& plan, const std::vector<FittedModel>& ranked) {
    Document document{.kind = "fit",
                      .title = "Which rules would make " + short_name(plan.film.info) + "?",
                      .answers_heading = "What the fit shows",
                      .facts_heading = "What was fitted",
                      .answers = fit_answers(ranked),
                      .warnings = plan.film.info.notes,
                      .facts = fit_facts(plan, *ranked.front().model),
                      .command = plan.command};
    document.warnings.insert(document.warnings.end(), plan.notes.begin(), plan.notes.end());
    document.chapters = {
        {"Film and model, side by side",
         "Each model starts where the animals were as the held-out part began, unless a warning "
         "above says otherwise.",
         {},
         side_by_side(plan, ranked)},
        score_chapter(ranked),
        {"The observables",
         fmt::format("Of the held-out frames. A model's line is the median of {} runs at its best "
                     "values, and its band holds 90% of them.",
                     judging_runs),
         {},
         band_figures(ranked)}};
    for (const FittedModel& fitted : ranked) {
        document.chapters.push_back(posterior_chapter(fitted));
        if (fitted.failures > 0)
            document.warnings.push_back(fmt::format(
                "{}: {} failed, and their values count as impossible. The first: {}",
                fitted.model->name, counted(fitted.failures, "run"), fitted.first_failure));
    }
    return document;
}

}  // namespace throng::report

namespace throng {

std::vector<std::string> fit_answers(const std::vector<FittedModel>& ranked) {
    std::vector<std::string> answers{report::ranking_answer(ranked)};
    report::add_misses(answers, ranked.front());
    for (const std::string& answer : report::parameter_answers(ranked.front()))
        answers.push_back(answer);
    return answers;
}

}  // namespace throng
