#include <fmt/core.h>

#include <utility>

#include "throng/report/document.h"
#include "throng/report/report.h"
#include "throng/report/sweep/figures.h"
#include "throng/report/sweep/outline.h"
#include "throng/report/words.h"

namespace throng {
namespace {

using namespace report;

constexpr std::size_t max_levels = 200;

/// One metric at one value, over the seeds.
struct Level {
    Moments up;
    Moments down;
    Moments gap;          // down less up, within each seed
    double own_up = NAN;  // of the present seed, which may take either way first
    double own_down = NAN;
};

/// One metric at the values that are shown.
struct Loop {
    std::string metric;
    std::size_t column = 0;
    Outcome shown;
    std::vector<Level> levels;
    Interval range;
    std::int64_t undefined = 0;
    Moments openings;  // each seed's mean gap

    void add(std::size_t place, RampDirection direction, double value) {
        Level& level = levels[place];
        range.include(value);
        if (std::isnan(value)) ++undefined;
        const bool is_up = direction == RampDirection::up;
        (is_up ? level.up : level.down).add(value);
        (is_up ? level.own_up : level.own_down) = value;
    }

    void end_seed() {
        Moments gaps;
        for (Level& level : levels) {
            const double gap =
                std::exchange(level.own_down, NAN) - std::exchange(level.own_up, NAN);
            level.gap.add(gap);
            gaps.add(gap);
        }
        openings.add(gaps.mean());
    }
};

struct Loops {
    std::vector<double> values;
    std::vector<Loop> loops;
    std::int64_t rows = 0;
    std::string ways;  // "up and back down"
};

Loops aggregate_rows(const Experiment& experiment, const RampResults& ramp, const Bins& axis) {
    Loops all;
    const std::vector<std::size_t> shown = spread(ramp.values.size(), max_levels);
    for (const std::size_t level : shown) all.values.push_back(axis.factor() * ramp.values[level]);
    for (const std::size_t column : shown_metrics(experiment, ramp)) {
        const MetricInfo& metric = ramp.metrics[column];
        const Outcome outcome{.name = "mean." + metric.name,
                              .metric = metric.name,
                              .conversion = conversion_for(experiment, metric.unit)};
        all.loops.push_back({metric.name, column, outcome, std::vector<Level>(shown.size())});
    }
    std::int64_t seed = 0;
    ramp.for_each_row([&](const RampRow& row) {
        if (all.rows++ == 0)
            all.ways = row.direction == RampDirection::up ? "up and back down" : "down and back up";
        if (std::exchange(seed, row.seed) != row.seed)
            for (Loop& loop : all.loops) loop.end_seed();
        const auto place = std::lower_bound(shown.begin(), shown.end(), row.level);
        if (place == shown.end() || *place != row.level) return;
        for (Loop& loop : all.loops) {
            loop.add(static_cast<std::size_t>(place - shown.begin()), row.direction,
                     loop.shown.conversion.factor * row.means[loop.column].value_or(NAN));
        }
    });
    for (Loop& loop : all.loops) loop.end_seed();
    return all;
}

Series series_of(const Loop& loop, const std::vector<double>& values, Moments Level::* part,
                 const std::string& label, Table& table) {
    Series series{.label = label, .form = Series::Form::path};
    for (std::size_t level = 0; level < values.size(); ++level) {
        const Moments& seeds = loop.levels[level].*part;
        series.points.push_back({values[level], seeds.estimate()});
        std::vector<std::string> row = cells_of(series.points.back().y);
        row.insert(row.begin(), {label, number(values[level], 6), std::to_string(seeds.count())});
        table.rows.push_back(std::move(row));
    }
    return series;
}

Chapter chapter_of(const Loop& loop, const Loops& all, const Bins& axis, const RampResults& ramp,
                   const References& references) {
    const std::vector<double>& values = all.values;
    Chapter chapter{loop.metric, "Each seed gives its mean over the second half of each hold."};
    if (loop.undefined > 0)
        chapter.note += " It is undefined in " + counted(loop.undefined, "hold") +
                        ", which the means leave out.";
    if (values.size() < ramp.values.size())
        chapter.note += fmt::format(" {} of the values are drawn.", values.size());
    const Table empty{{"way", axis.name(), "seeds", "mean", "95% from", "to"}, {}};

    Table table = empty;
    Graph graph{loop.metric + ", " + all.ways, axis.scale(),
                value_axis(loop.shown.conversion.named(loop.metric), loop.range, false)};
    graph.series = {series_of(loop, values, &Level::up, "up", table),
                    series_of(loop, values, &Level::down, "down", table)};
    graph.series[1].look = 1;
    std::reverse(graph.series[1].points.begin(), graph.series[1].points.end());
    references.add_along(0, loop.shown, graph, table);
    chapter.figures.push_back(
        {loop.metric + "-loop", draw_svg(graph), seed_words(ramp.seeds), table});

    table = empty;
    graph.title = "The gap between the two ways";
    graph.y = {.label = loop.shown.conversion.named(loop.metric + ", down less up"),
               .shown = {0, 0}};
    graph.series = {series_of(loop, values, &Level::gap, "down less up", table)};
    graph.series[0] = {.look = 2, .points = graph.series[0].points};
    chapter.figures.push_back({loop.metric + "-gap", draw_svg(graph),
                               "Taken within each seed. Memory keeps a gap open however long the "
                               "hold; a mere lag fades with a longer one.",
                               table});
    return chapter;
}

std::string answer_of(const Loop& loop, const std::vector<double>& values, const Bins& axis,
                      std::int64_t seeds) {
    constexpr std::int64_t enough_seeds = 10;
    if (loop.range.empty()) return loop.metric + " never has a value.";
    if (loop.range.span() == 0)
        return loop.metric + " stays at " + loop.shown.amount(loop.range.low) + ".";
    if (loop.openings.count() == 0) return loop.metric + " has no value on both ways.";
    if (seeds == 1)
        return "One seed cannot tell a loop of " + loop.metric + " from chance; try --seeds 10.";
    if (loop.openings.count() == 1)
        return loop.metric + " has a value on both ways in only one seed.";
    if (!(loop.openings.chance_of_zero() < clear_below)) {
        return loop.metric +
               " is on average not clearly different on the way up and on the way down" +
               (seeds < enough_seeds ? ", but the seeds are few; try --seeds 10." : ".");
    }
    const double sign = loop.openings.mean() > 0 ? 1 : -1;
    std::size_t widest = 0;
    const auto gap = [&](std::size_t level) {
        const Moments& gaps = loop.levels[level].gap;
        return gaps.count() > 0 ? sign * gaps.mean() : -HUGE_VAL;
    };
    for (std::size_t level = 1; level < values.size(); ++level)
        if (gap(level) > gap(widest)) widest = level;
    return fmt::format(
        "{} depends on the past. The gap is widest where {} is {}: {} on the way up, and {} on the "
        "way down.",
        loop.metric, axis.name(), number(values[widest], 6),
        loop.shown.amount(loop.levels[widest].up.mean()),
        loop.shown.amount(loop.levels[widest].down.mean()));
}

Chapter pictures_of(const Experiment& experiment, const RampResults& ramp, const Bins& axis) {
    std::vector<const RampFrame*> frames;
    frames.reserve(ramp.frames.size());
    for (const RampFrame& frame : ramp.frames) frames.push_back(&frame);
    std::sort(frames.begin(), frames.end(), [](const RampFrame* a, const RampFrame* b) {
        return std::pair(a->direction, a->level) < std::pair(b->direction, b->level);
    });
    Chapter chapter{"On the way", "One run at the end of a few holds."};
    for (const RampFrame* shown : frames) {
        chapter.pictures.push_back(
            {.title = fmt::format("{} = {}, going {}", axis.name(),
                                  number(axis.factor() * ramp.values[shown->level], 6),
                                  name_of(shown->direction)),
             .caption = fmt::format("Seed {}, {}.", shown->seed,
                                    moment_words(experiment, shown->frame.step)),
             .starts_row = !chapter.pictures.empty() && shown->direction == RampDirection::down &&
                           frames[chapter.pictures.size() - 1]->direction == RampDirection::up});
        draw_into(chapter.pictures.back(), shown->frame, conversion_for(experiment, "world units"));
    }
    return chapter;
}

}  // namespace

std::vector<std::string> write_ramp_report(const std::filesystem::path& folder, const Plan& plan,
                                           const RampResults& ramp) {
    const Experiment& experiment = plan.experiment();
    const Axis& varied = experiment.axes.front();
    const Bins axis(varied, max_levels, conversion_for(experiment, varied));
    const References references(plan, {axis});
    const Loops all = aggregate_rows(experiment, ramp, axis);
    Document document = opening("ramp", experiment);
    document.facts.emplace_back("Design",
                                fmt::format("Each run goes {}, with {} at each value", all.ways,
                                            duration_words(experiment, ramp.hold)));
    document.facts.emplace_back("Runs", number(static_cast<double>(ramp.seeds)));
    const std::int64_t planned = 2 * std::ssize(ramp.values) * experiment.seeds;
    if (all.rows < planned) {
        document.warnings.push_back(fmt::format(
            "Some runs ended early: {} of {} are missing. The tables give the seeds at each value.",
            number(static_cast<double>(planned - all.rows)), counted(planned, "hold")));
    }
    for (const Loop& loop : all.loops) {
        document.answers.push_back(answer_of(loop, all.values, axis, ramp.seeds));
        if (!loop.range.empty()) {
            document.chapters.push_back(chapter_of(loop, all, axis, ramp, references));
            document.chapters.back().heading += in_brackets(ramp.metrics[loop.column].method);
        }
    }
    if (!ramp.frames.empty()) document.chapters.push_back(pictures_of(experiment, ramp, axis));
    save(document, folder);
    return document.answers;
}

}  // namespace throng
