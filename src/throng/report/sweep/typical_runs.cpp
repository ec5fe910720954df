#include <fmt/core.h>

#include <future>
#include <map>

#include "throng/core/text.h"
#include "throng/report/document.h"
#include "throng/report/sweep/figures.h"
#include "throng/report/words.h"
#include "throng/scenario/advance.h"
#include "throng/simulation/battlefield.h"

namespace throng::report {
namespace {

constexpr std::int64_t max_pictures = 4;
constexpr std::int64_t runs_a_picture = 4;  // so that a few long runs are not all run twice
constexpr std::int64_t max_seeds_read = 1000;
constexpr std::int64_t max_rows = 150;
constexpr std::size_t max_series = 4;

std::string title_of(const ReportData& report_data, const Aggregates::Sample& sample) {
    constexpr std::size_t max_axes = 4;
    const bool is_sampled = !report_data.is_grid();
    std::string title;
    for (std::size_t axis = 0; axis < sample.values.size(); ++axis) {
        if (axis == max_axes) return title + ", …";
        const Value& value = sample.values[axis];
        const Value::List& levels = report_data.experiment().axes[axis].values;
        const Bins& bins = report_data.aggregates.bins[axis];
        title += (axis > 0 ? ", " : "") + bins.name() + " = " +
                 (is_sampled && value.is_number() ? number(bins.factor() * value.number())
                                                  : value_text(levels, value, bins.factor()));
    }
    return title.empty() ? "the scenario’s values" : title;
}

void for_runs_at(const Plan& plan, const Results& results, std::int64_t point,
                 const std::function<void(const RunResult&)>& visit) {
    const std::int64_t seeds = plan.experiment().seeds;
    const std::int64_t first = point * seeds;
    results.for_range(first, first + std::min(seeds, max_seeds_read) - 1,
                      [&](const RunResult& run) {
                          if (!run.failed()) visit(run);
                      });
}

/// The lower of the two middle runs where their number is even.
std::optional<RunResult> median_run(const ReportData& report_data, const Results& results,
                                    std::int64_t point) {
    std::vector<std::pair<double, std::int64_t>> runs;
    for_runs_at(report_data.plan, results, point, [&](const RunResult& run) {
        const double value =
            report_data.outline.outcomes[report_data.aggregates.lead].of(run.outcomes);
        if (!std::isnan(value)) runs.emplace_back(value, run.run);
    });
    if (runs.empty()) return std::nullopt;
    std::sort(runs.begin(), runs.end());
    return results.find(runs[(runs.size() - 1) / 2].second);
}

std::string arguments_for(const Plan& plan, const Aggregates::Sample& sample, std::int64_t seed) {
    std::string words = shell_word(plan.experiment().scenario);
    for (const std::string& set : plan.experiment().sets)
        if (!set.starts_with("seed=")) words += " --set " + shell_word(set);
    for (const std::string& set : plan.assignments(sample.values))
        words += " --set " + shell_word(set);
    return fmt::format("{} --seed {}", words, seed);
}

/// What one run gave for the leading outcome. A share says nothing of one run.
std::string result_words(const ReportData& report_data, const RunResult& run) {
    const std::vector<Outcome>& outcomes = report_data.outline.outcomes;
    const Outcome& lead = outcomes[report_data.aggregates.lead];
    if (!lead.is_share)
        return " " + sentence_case(lead.label) + " is " + lead.amount(lead.of(run.outcomes)) + ".";
    for (const Topic& topic : report_data.outline.topics) {
        if (topic.kind != Topic::Kind::event || topic.outcomes[0] != report_data.aggregates.lead)
            continue;
        const Outcome& moment = outcomes[topic.outcomes[1]];
        const double when = moment.of(run.outcomes);
        if (outcomes[topic.outcomes[2]].of(run.outcomes) > 0)
            return " " + topic.heading + " is undecided.";
        if (std::isnan(when)) return " " + topic.heading + " did not fire.";
        return " " + topic.heading + (moment.conversion ? " fired at " : " fired at step ") +
               moment.amount(when) + ".";
    }
    return "";
}

/// Gives the picture its image, or says in its caption why there is none.
void run_again(Picture& picture, const SweepContext& context, const RunResult& run,
               const ExecutionOptions& execution, const std::function<bool()>& go_on) {
    try {
        Run again{context.start(run.run, execution)};
        const ScenarioRun* simulation = again.simulation.get();
        if (!advance_or_throw(again, {.go_on = [&](std::int64_t) { return go_on(); },
                                      .measures = [](std::int64_t) { return false; }})) {
            picture.caption += " No picture: the report was interrupted.";
        } else if (simulation->hash_text() != run.hash) {
            picture.caption += " No picture: run again, it did not reach the stored hash.";
        } else {
            const Battlefield field = battlefield_of(*simulation);
            draw_into(picture, simulation->frame(),
                      conversion_for(context.plan().experiment(), "world units"), &field);
        }
    } catch (const std::exception& failure) {
        picture.caption += std::string(" No picture: ") + failure.what();
    }
}

/// By step, and then by metric.
using MeanCourse = std::map<std::int64_t, std::vector<Moments>>;

MeanCourse course_at(const Plan& plan, const Results& results, std::int64_t point,
                     const std::vector<std::string>& metrics) {
    MeanCourse course;
    std::int64_t stride = 0;
    std::int64_t last = 0;
    for_runs_at(plan, results, point, [&](const RunResult& run) {
        if (stride == 0) {
            const Settings settings = plan.settings_of(run.run);
            last = settings.get("steps").whole();
            stride = std::max<std::int64_t>(settings.get("measure_every").whole(), 1);
        }
        MetricTable table = results.series(run.run);
        table.use_columns(metrics);
        for (std::size_t row = 0; row < table.steps.size(); ++row) {
            // A row between the regular ones belongs to one run's early end.
            if (table.steps[row] % stride != 0 && table.steps[row] != last) continue;
            std::vector<Moments>& moments = course[table.steps[row]];
            moments.resize(metrics.size());
            for (std::size_t metric = 0; metric < metrics.size(); ++metric)
                moments[metric].add(table.values[row * metrics.size() + metric]);
            if (std::ssize(course) <= max_rows) continue;
            stride *= 2;
            std::erase_if(course, [&](const auto& kept) {
                return kept.first % stride != 0 && kept.first != last;
            });
        }
    });
    return course;
}

}  // namespace

std::vector<Aggregates::Sample> chosen_points(const ReportData& report_data, std::size_t most) {
    std::vector<Aggregates::Sample> all = report_data.aggregates.samples;
    const std::size_t lead = report_data.aggregates.lead;
    std::erase_if(all,
                  [&](const Aggregates::Sample& sample) { return std::isnan(sample.means[lead]); });
    const std::vector<Bins>& bins = report_data.aggregates.bins;
    const auto key = [&](const Aggregates::Sample& sample) {
        if (bins.size() != 1) return std::pair(sample.means[lead], sample.point);
        return std::pair(bins[0].is_numeric() ? sample.values[0].number() : 0, sample.point);
    };
    std::sort(all.begin(), all.end(),
              [&](const auto& a, const auto& b) { return key(a) < key(b); });
    std::vector<Aggregates::Sample> chosen;
    for (const std::size_t index : spread(all.size(), most)) chosen.push_back(all[index]);
    return chosen;
}

Chapter typical_runs(const ReportData& report_data, const SweepContext& context,
                     const Results& results, const ExecutionOptions& execution,
                     const std::function<bool()>& go_on) {
    const Outcome& lead = report_data.outline.outcomes[report_data.aggregates.lead];
    Chapter chapter{"Typical runs",
                    "At a few points, the last step of the run that is the median in " +
                        lead.label + ". Each was run again for its picture, and its hash checked."};
    const auto most =
        std::clamp<std::int64_t>(report_data.aggregates.finished / runs_a_picture, 1, max_pictures);
    std::vector<RunResult> runs;
    for (const Aggregates::Sample& sample :
         chosen_points(report_data, static_cast<std::size_t>(most))) {
        const std::optional<RunResult> run = median_run(report_data, results, sample.point);
        if (!run) continue;
        const std::string arguments = arguments_for(report_data.plan, sample, run->seed);
        chapter.pictures.push_back(
            {.title = title_of(report_data, sample),
             .caption = fmt::format("Run {}, seed {}, {}.{}", run->run, run->seed,
                                    moment_words(report_data.experiment(), run->steps),
                                    result_words(report_data, *run)),
             .commands = {"throng run " + arguments, "throng studio " + arguments}});
        runs.push_back(*run);
    }

    const std::size_t workers = std::min<std::size_t>(context.runs_at_once(), runs.size());
    ExecutionOptions share = resolved(execution);
    share.threads = std::max(1, share.threads / std::max(static_cast<int>(workers), 1));
    const auto work = [&](std::size_t first) {
        for (std::size_t index = first; index < runs.size(); index += workers)
            run_again(chapter.pictures[index], context, runs[index], share, go_on);
    };
    std::vector<std::future<void>> others;
    for (std::size_t worker = 1; worker < workers; ++worker)
        others.push_back(std::async(std::launch::async | std::launch::deferred, work, worker));
    work(0);
    for (std::future<void>& other : others) other.get();
    return chapter;
}

Chapter over_time(const ReportData& report_data, const Results& results) {
    std::vector<std::string> metrics;
    std::vector<Conversion> conversions;
    for (const Topic& topic : report_data.outline.topics) {
        const Outcome& outcome = report_data.outline.outcomes[topic.outcomes.front()];
        if (topic.kind != Topic::Kind::metric || has_word(metrics, outcome.metric)) continue;
        metrics.push_back(outcome.metric);
        conversions.push_back(outcome.conversion);
    }
    const Conversion time = conversion_for(report_data.experiment(), "steps");
    const std::string clock = time ? time.named("time") : "step";
    std::vector<std::pair<std::string, MeanCourse>> courses;
    for (const Aggregates::Sample& sample : chosen_points(report_data, max_series)) {
        courses.emplace_back(title_of(report_data, sample),
                             course_at(report_data.plan, results, sample.point, metrics));
    }
    Chapter chapter{"Over time",
                    "At a few points of the design. A run that has ended, or has no "
                    "value at a step, is left out there."};
    for (std::size_t metric = 0; metric < metrics.size() && !courses.empty(); ++metric) {
        Graph graph{metrics[metric] + " over time", {.label = clock}};
        Table table{{"point", clock, "runs", "mean", "95% from", "to"}, {}};
        Interval range;
        for (const auto& [title, course] : courses) {
            Series series{.label = title, .look = graph.series.size()};
            for (const auto& [step, moments] : course) {
                const double factor = conversions[metric].factor;
                const auto [mean, low, high] = moments[metric].estimate();
                const Estimate estimate{factor * mean, factor * low, factor * high};
                series.points.push_back({time.factor * static_cast<double>(step), estimate});
                range.include(estimate.value);
                std::vector<std::string> row = cells_of(estimate);
                row.insert(row.begin(), {title, fmt::format("{:.10g}", series.points.back().x),
                                         std::to_string(moments[metric].count())});
                table.rows.push_back(std::move(row));
            }
            graph.series.push_back(std::move(series));
        }
        graph.y = value_axis(conversions[metric].named(metrics[metric]), range, false);
        const std::int64_t seeds = std::min(report_data.experiment().seeds, max_seeds_read);
        chapter.figures.push_back(
            {metrics[metric] + "-over-time", draw_svg(graph), seed_words(seeds), table});
    }
    return chapter;
}

}  // namespace throng::report
