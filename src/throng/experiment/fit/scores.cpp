#include "throng/experiment/fit/scores.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "throng/stats/distances.h"

namespace throng {
namespace {

constexpr std::size_t scored_positions = 50'000;
constexpr std::size_t scored_bins = 20;

/// From the whole film, so that all models share them. A tracker's jumps fall beyond them, and a
/// speed that never changes into the middle of one.
EqualBins scoring_bins(const Observable& observable) {
    if (observable.range == Observable::Range::share) return {0, 1, scored_bins};
    if (observable.range == Observable::Range::whole_circle) return {-180, 180, scored_bins};
    std::vector<double> sizes = observable.values;
    for (double& size : sizes) size = std::abs(size);
    const double top = std::max(1.08 * quantile(sorted(std::move(sizes)), 0.98), 1e-12);
    return observable.has_sides() ? EqualBins{-top, top, scored_bins + 1}
                                  : EqualBins{0, top, scored_bins};
}

/// One observable of one film.
struct Profile {
    std::vector<double> curve;
    Moments sizes;
};

std::vector<Profile> profiles_of(const Observations& seen, const std::vector<std::string>& names,
                                 const std::vector<EqualBins>& bins) {
    std::vector<Profile> profiles;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::vector<double>& values = seen[names[i]].values;
        if (values.empty()) throw InputError("the run has no " + names[i]);
        Profile& profile = profiles.emplace_back(Profile{histogram(values, bins[i])});
        for (const double value : values) profile.sizes.add(std::abs(value));
    }
    profiles.push_back({seen.autocorrelation.values});
    for (double& value : profiles.back().curve) value = std::isnan(value) ? 0 : value;
    return profiles;
}

double distance_between(const Score& score, const Profile& a, const Profile& b) {
    if (score.is_distribution()) return hellinger(a.curve, b.curve);
    double sum = 0;
    for (std::size_t lag = 0; lag < a.curve.size(); ++lag)
        sum += (a.curve[lag] - b.curve[lag]) * (a.curve[lag] - b.curve[lag]);
    return std::sqrt(sum / static_cast<double>(a.curve.size()));
}

/// Adds each run's distance from the film to `misfits`.
void fill_score(Score& score, const Profile& film, const std::vector<Profile>& runs,
                std::vector<double>& misfits) {
    const auto count = static_cast<double>(runs.size());
    Moments sizes;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const double distance = distance_between(score, runs[run], film);
        misfits[run] += distance;
        score.held_out += distance / count;
        double from_others = 0;
        for (const Profile& other : runs)
            from_others += distance_between(score, runs[run], other) / (count - 1);
        score.floor += from_others / count;
        score.chance = std::max(score.chance, from_others);
        sizes.add(runs[run].sizes);
    }
    for (std::size_t place = 0; place < score.places.size(); ++place) {
        std::vector<double> heights;
        heights.reserve(runs.size());
        for (const Profile& run : runs) heights.push_back(run.curve[place]);
        std::ranges::sort(heights);
        score.film.push_back(film.curve[place]);
        score.runs.push_back(
            {quantile(heights, 0.5), quantile(heights, 0.05), quantile(heights, 0.95)});
    }
    score.film_mean = film.sizes.mean();
    score.film_spread = std::sqrt(film.sizes.variance());
    score.model_mean = sizes.mean();
    score.model_spread = std::sqrt(sizes.variance());
}

}  // namespace

double Judgment::mean(double Score::* of) const {
    Moments moments;
    for (const Score& score : scores)
        if (score.is_distribution()) moments.add(score.*of);
    return moments.mean();
}

Judgment judge_model(const FitPlan& plan, const FitModel& model, const Value::List& values,
                     const ExecutionOptions& execution, const std::function<bool()>& go_on) {
    const std::vector<int> lags = lags_up_to(usual_lags(plan.held_out.tracks()->info()).back(), 24);
    const Observations whole = plan.film.observed({}, scored_positions);
    const Observations held_out = plan.held_out.observed(lags, scored_positions);
    Judgment judgment;
    std::vector<EqualBins> bins;
    for (const std::string& name : model.observables) {
        const EqualBins& own = bins.emplace_back(scoring_bins(whole[name]));
        Score& score =
            judgment.scores.emplace_back(Score{name, whole[name].title, whole[name].unit});
        for (std::size_t bin = 0; bin < own.count; ++bin)
            score.places.push_back((own.edge(bin) + own.edge(bin + 1)) / 2);
    }
    judgment.scores.push_back({.name = autocorrelation_name,
                               .title = "Autocorrelation of velocity",
                               .unit = plan.film.info.fps ? "s" : "frames",
                               .places = held_out.autocorrelation.lags});

    FitRound round = model.round_like(plan.held_out);
    round.first_run = plan.runs - judging_runs;
    round.values.assign(judging_runs, values);
    const FitRuns runs(std::move(round), execution);
    std::vector<std::vector<Profile>> by_run(judging_runs);
    std::vector<std::string> errors(judging_runs);
    std::atomic<std::int64_t> next = 0;
    std::atomic<bool> stopped = false;
    share_threads(runs.runs_at_once(), execution, stopped, [&](const ExecutionOptions& share) {
        for (std::int64_t run = next++; run < judging_runs && !stopped; run = next++) {
            try {
                const Film film = runs.film_of(runs.round().first_run + run, share, go_on);
                by_run[run] =
                    profiles_of(film.observed(lags, scored_positions), model.observables, bins);
            } catch (const InputError& error) {
                errors[run] = error.what();
            }
        }
    });
    std::vector<std::int64_t> whole_runs;
    for (std::int64_t run = 0; run < judging_runs; ++run)
        if (errors[run].empty()) whole_runs.push_back(run);
    if (whole_runs.size() < 2)
        throw FailingModel(model.name +
                           ": its runs fail at the best values: " + std::ranges::max(errors));

    const std::vector<Profile> film = profiles_of(held_out, model.observables, bins);
    std::vector<double> misfits(whole_runs.size());
    for (std::size_t i = 0; i < film.size(); ++i) {
        std::vector<Profile> profiles;
        profiles.reserve(whole_runs.size());
        for (const std::int64_t run : whole_runs) profiles.push_back(by_run[run][i]);
        fill_score(judgment.scores[i], film[i], profiles, misfits);
    }
    const auto typical = std::ranges::find(misfits, sorted(misfits)[misfits.size() / 2]);
    judgment.example = runs.film_of(
        runs.round().first_run + whole_runs[static_cast<std::size_t>(typical - misfits.begin())],
        execution, go_on);
    return judgment;
}

}  // namespace throng
