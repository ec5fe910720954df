#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/experiment/sweep/sweep_folder.h"
#include "throng/report/document.h"
#include "throng/report/report.h"
#include "throng/report/sweep/figures.h"
#include "throng/report/sweep/wins.h"
#include "throng/report/words.h"

namespace throng {
namespace {

using namespace report;

constexpr std::size_t max_main_effects = 4;

std::string design_words(const Plan& plan) {
    const Experiment& experiment = plan.experiment();
    const std::string points = counted(plan.points(), "point");
    if (experiment.design == Design::lhs) return "A Latin hypercube of " + points;
    if (experiment.design == Design::sobol)
        return "Saltelli’s, of " + counted(experiment.samples, "Sobol sample") + " in " + points;
    return experiment.axes.empty() ? "Nothing is varied" : "A full grid of " + points;
}

void add_counts(Document& document, const Plan& plan, const Aggregates& aggregates) {
    const auto whole = [](std::int64_t count) { return number(static_cast<double>(count)); };
    const std::int64_t missing = plan.runs() - aggregates.finished - aggregates.failed;
    document.facts.emplace_back("Design", design_words(plan));
    document.facts.emplace_back(
        "Runs", fmt::format("{} finished, {} failed{}", whole(aggregates.finished),
                            aggregates.failed > 0 ? whole(aggregates.failed) : "none",
                            missing > 0 ? ", " + whole(missing) + " to come" : ""));
    if (missing > 0) {
        document.warnings.push_back(fmt::format(
            "This sweep lacks {} of its {}. The command at the end of this page does the rest.",
            whole(missing), counted(plan.runs(), "run")));
    }
    if (aggregates.failed == 0) return;
    document.warnings.push_back(
        fmt::format("{} of {} failed. Failed runs are left out of all figures.",
                    whole(aggregates.failed), counted(plan.runs(), "run")));
    Chapter chapter{.heading = "Failed runs", .table = {{"reason", "runs", "first run"}, {}}};
    std::int64_t others = aggregates.failed;
    for (const auto& [reason, first_run, count] : aggregates.failures) {
        chapter.table.rows.push_back({reason, whole(count), std::to_string(first_run)});
        others -= count;
    }
    if (others > 0) chapter.table.rows.push_back({"Other reasons", whole(others), ""});
    document.chapters.push_back(std::move(chapter));
}

/// `together` are drawn in one graph where there is one axis to it. All else is of the first.
void add_figures(Chapter& chapter, const ReportData& report_data,
                 const std::vector<std::size_t>& together) {
    const std::size_t outcome = together.front();
    const Findings& findings = report_data.aggregates.findings[outcome];
    const std::size_t axes = report_data.aggregates.bins.size();
    if (findings.all.count() == 0) return;
    if (axes == 0) {
        chapter.table.headings = {"", "runs", "mean", "95% from", "to"};
        for (const std::size_t index : together) {
            const Outcome& shown = report_data.outline.outcomes[index];
            const Moments& all = report_data.aggregates.findings[index].all;
            std::vector<std::string> row =
                cells_of(shown.is_share ? wilson(all.mean(), all.count()) : all.estimate());
            row.insert(row.begin(), {shown.conversion.named(sentence_case(shown.label)),
                                     std::to_string(all.count())});
            chapter.table.rows.push_back(row);
            report_data.references.add_overall(shown, chapter.table);
        }
        return;
    }
    if (axes == 2 && report_data.is_grid()) {
        chapter.figures.push_back(family_figure(report_data, outcome));
        if (together.size() > 1) chapter.figures.push_back(family_figure(report_data, together[1]));
    } else {
        const std::vector<std::size_t> ranked = findings.ranked_axes();
        for (std::size_t rank = 0; rank < std::min(axes, max_main_effects); ++rank)
            chapter.figures.push_back(curve_figure(report_data, together, ranked[rank]));
        if (axes > max_main_effects) {
            chapter.note +=
                fmt::format(" Of the {} parameters, the {} are drawn.", axes,
                            findings.sensitivity ? "four that matter most" : "first four");
        }
    }
    if (axes > 1) chapter.figures.push_back(map_figure(report_data, outcome));
    if (findings.sensitivity) chapter.figures.push_back(ranking_figure(report_data, outcome));
}

void add_metric(Document& document, Chapter& chapter, const ReportData& report_data,
                std::size_t outcome) {
    const std::int64_t finished = report_data.aggregates.finished;
    const std::int64_t undefined = finished - report_data.aggregates.findings[outcome].all.count();
    chapter.note = report_data.outline.outcomes[outcome].name.starts_with("mean.")
                       ? "Each run gives its mean over the second half of its steps."
                       : "Each run gives its value at its last step.";
    if (undefined > 0) {
        chapter.note +=
            fmt::format(" It is undefined in {} of {}, and those are left out.",
                        number(static_cast<double>(undefined)), counted(finished, "run"));
    }
    add_figures(chapter, report_data, {outcome});
    document.answers.push_back(answer_for(report_data, outcome));
}

void add_event(Document& document, Chapter& chapter, const ReportData& report_data,
               const Topic& topic) {
    const std::int64_t finished = report_data.aggregates.findings[topic.outcomes[0]].all.count();
    const std::int64_t undecided = report_data.aggregates.finished - finished;
    const std::int64_t fired = report_data.aggregates.findings[topic.outcomes[1]].all.count();
    chapter.note = fmt::format("It fired in {} of {}.", number(static_cast<double>(fired)),
                               counted(finished, undecided > 0 ? "decided run" : "run"));
    if (undecided > 0) {
        const std::string doubt = fmt::format(
            "{} is undecided in {} of {}: its metric became undefined, as when all are dead. They "
            "count neither way, unless the event has if_undefined.",
            topic.heading, number(static_cast<double>(undecided)),
            counted(report_data.aggregates.finished, "run"));
        chapter.note += " " + doubt;
        document.answers.push_back(doubt);
        add_figures(chapter, report_data, {topic.outcomes[2]});
        if (finished == 0) return;
        document.answers.push_back(answer_for(report_data, topic.outcomes[2]));
    }
    if (fired == 0)
        document.answers.push_back(
            topic.heading + (undecided > 0 ? " fired in none of the others." : " never fired."));
    if (fired > 0 && fired < finished) {
        chapter.note += fmt::format(
            " Its {} is averaged over those alone, so read it beside that share.",
            report_data.outline.outcomes[topic.outcomes[1]].conversion ? "time" : "step");
        add_figures(chapter, report_data, {topic.outcomes[0]});
        document.answers.push_back(answer_for(report_data, topic.outcomes[0]));
    }
    add_figures(chapter, report_data, {topic.outcomes[1]});
    if (fired == finished) document.answers.push_back(answer_for(report_data, topic.outcomes[1]));
}

void add_wins(Document& document, Chapter& chapter, const ReportData& report_data,
              const Topic& topic) {
    const Moments& draws = report_data.aggregates.findings[topic.outcomes.back()].all;
    if (draws.mean() == 1) return;
    chapter.note = winning_words(report_data.experiment()) + " ";
    const auto drawn = std::lround(draws.mean() * static_cast<double>(draws.count()));
    chapter.note += drawn == 0 ? "There was no draw."
                               : fmt::format("Draws: {} of {}.", number(static_cast<double>(drawn)),
                                             counted(draws.count(), "run"));
    std::vector<std::size_t> shown = topic.outcomes;
    if (drawn == 0) shown.pop_back();
    add_figures(chapter, report_data, shown);
    document.answers.push_back(answer_for(report_data, shown.front()));
}

void add_chapter(Document& document, Chapter chapter) {
    if (!chapter.figures.empty() || !chapter.pictures.empty() || !chapter.table.rows.empty())
        document.chapters.push_back(std::move(chapter));
}

void add_topic(Document& document, const ReportData& report_data, const Topic& topic) {
    Chapter chapter{.heading = sentence_case(topic.heading)};
    if (topic.kind == Topic::Kind::metric) {
        add_metric(document, chapter, report_data, topic.outcomes.front());
    } else if (topic.kind == Topic::Kind::event) {
        add_event(document, chapter, report_data, topic);
    } else if (topic.kind == Topic::Kind::wins) {
        add_wins(document, chapter, report_data, topic);
    } else if (const std::optional<Figure> figure = states_figure(report_data, topic)) {
        chapter = {
            "The states of " + topic.heading,
            "A polar group heads one way, a mill circles, and a swarm does neither. All else "
            "is a transition.",
            {},
            {*figure}};
    }
    add_chapter(document, std::move(chapter));
}

}  // namespace

void check_report(const Plan& plan, const Measures& measures) {
    make_outline(plan.experiment(), measures);
    check_references(plan);
}

std::vector<std::string> write_sweep_report(const std::filesystem::path& folder,
                                            const SweepContext& context, const Results& results,
                                            const ExecutionOptions& execution,
                                            const std::function<bool()>& go_on) {
    const Plan& plan = context.plan();
    const Outline outline = make_outline(plan.experiment(), context.measures());
    const Aggregates aggregates =
        aggregate_runs(plan, outline, [&](const auto& visit) { results.for_each(visit); });
    const References references(plan, aggregates.bins, aggregates.planes);
    const ReportData report_data{plan, outline, aggregates, references};
    Document document = opening("sweep", plan.experiment());
    add_counts(document, plan, aggregates);
    if (aggregates.finished > 0 && !outline.outcomes.empty()) {
        for (const Topic& topic : outline.topics) add_topic(document, report_data, topic);
        if (plan.experiment().series) add_chapter(document, over_time(report_data, results));
        add_chapter(document, typical_runs(report_data, context, results, execution, go_on));
    }
    save(document, folder);
    return document.answers;
}

SweepEnd sweep_into_folder(const std::filesystem::path& folder, const SweepContext& context,
                           const ExecutionOptions& execution, const SweepOptions& options) {
    const ExecutionOptions whole = resolved(execution);
    const std::int64_t runs = context.plan().runs();
    check_report(context.plan(), context.measures());
    SweepFolder queue(folder, context, options.replace, options.watcher);
    options.watcher.began(queue.done());
    try {
        if (options.work) {
            options.work(queue);
        } else {
            run_on_threads(context, queue, whole);
        }
        queue.close();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(
            fmt::format("{}; {} of {} runs are kept, and the same command goes on", error.what(),
                        queue.done(), runs));
    }
    const Results results(folder);
    SweepEnd end{.done = queue.done(), .failures = results.failures()};
    if (end.done == runs)
        end.answers = write_sweep_report(folder, context, results, whole, options.watcher.go_on);
    return end;
}

}  // namespace throng
