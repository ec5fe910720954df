#include "throng/studio/film/film_views.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/stats/track_comparison.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/views/views.h"

namespace throng::studio {
namespace {

using MeasuredSets = std::vector<const TrackMeasures*>;

constexpr std::size_t course_points = 300;

std::string with_its_unit(const Observable& observable) {
    return observable.unit.empty() ? observable.title
                                   : observable.title + " (" + observable.unit + ")";
}

void add_line(Chart& chart, std::vector<Point> line) {
    constexpr std::array<std::uint32_t, 2> colors{0x0072B2, 0xD55E00};
    const std::size_t set = chart.marks.size();
    chart.marks.push_back(
        {Chart::Style::line, set == 0 ? "Film" : "Model", colors.at(set), {std::move(line)}});
}

/// Of the line that was added last.
double top_of_line(const Chart& chart) {
    double top = 0;
    for (const Point& point : chart.marks.back().paths.front()) top = std::fmax(top, point[1]);
    return top;
}

/// Means over equal stretches, against the time since the first frame.
Chart course_chart(const std::string& name, const MeasuredSets& sets) {
    const TrackInfo& info = sets.front()->info;
    const Observable& observable = sets.front()->observed[name];
    const double rate = info.fps.value_or(1);
    const auto span =
        static_cast<double>(std::max<std::int64_t>(info.last_frame - info.first_frame, 1));
    Chart chart{observable.title,
                {"Time (" + time_unit(info) + ")", 0, span / rate},
                {observable.unit, 0, observable.range == Observable::Range::share ? 1 : 1e-300}};
    for (const TrackMeasures* set : sets) {
        const MetricTable& table = set->table;
        const auto column = static_cast<std::size_t>(
            std::find(table.names.begin(), table.names.end(), name) - table.names.begin());
        const std::size_t stride = table.steps.size() / course_points + 1;
        std::vector<Point> line;
        for (std::size_t first = 0; first < table.steps.size(); first += stride) {
            Moments times;
            Moments values;
            for (std::size_t row = first; row < std::min(first + stride, table.steps.size());
                 ++row) {
                times.add(static_cast<double>(table.steps[row] - set->info.first_frame) / rate);
                values.add(table.values.at(row * table.names.size() + column));
            }
            line.push_back({times.mean(), values.mean(), 0});
        }
        add_line(chart, std::move(line));
        if (observable.range != Observable::Range::share)
            chart.y.high = std::max(chart.y.high, 1.05 * top_of_line(chart));
    }
    return chart;
}

Value describe_distribution(const std::vector<const Observable*>& samples) {
    const EqualBins bins = bins_for(samples);
    Chart chart{samples.front()->title,
                {with_its_unit(*samples.front()), bins.low, bins.high},
                {"% of observations"}};
    std::vector<std::vector<double>> shares;
    std::vector<double> tops;
    Value::List means;
    for (const Observable* sample : samples) {
        shares.push_back(histogram(sample->values, bins));
        std::vector<Point> line;
        for (std::size_t bin = 0; bin < bins.count; ++bin)
            for (const std::size_t edge : {bin, bin + 1})
                line.push_back({bins.edge(edge), 100 * shares.back()[bin], 0});
        add_line(chart, std::move(line));
        tops.push_back(top_of_line(chart));
        means.emplace_back(mean_of(*sample).value);
    }
    // A model with a single speed must not flatten the film.
    chart.y.high = 1.05 * std::max({tops.front(), std::min(tops.back(), 2.5 * tops.front()), 1.0});
    return object(
        {{"chart", describe_chart(chart)},
         {"unit", samples.front()->unit},
         {"means", means},
         {"hellinger", shares.size() > 1 ? Value(hellinger(shares[0], shares[1])) : Value()}});
}

}  // namespace

Value describe_film(const Film& film, const TrackMeasures& measures, Body& body) {
    auto [low, high] = bounds_of(film);
    if (film.tank) {
        low = minus(film.tank->center, film.tank->half);
        high = minus(film.tank->center, times(film.tank->half, -1));
    } else if (film.info.world && film.info.world->wraps) {
        low = {};
        high = film.info.world->size;
    }
    std::vector<double> times_of_frames;
    std::vector<std::uint32_t> starts{0};
    std::vector<std::uint32_t> ids;
    std::vector<float> positions;
    const std::shared_ptr<TrackSource> tracks = film.tracks();
    for (TrackFrame frame; tracks->next(frame);) {
        times_of_frames.push_back(static_cast<double>(frame.number - measures.info.first_frame) /
                                  film.info.fps.value_or(1));
        ids.insert(ids.end(), frame.individuals.begin(), frame.individuals.end());
        starts.push_back(static_cast<std::uint32_t>(ids.size()));
        for (const Point& at : frame.positions) {
            positions.push_back(static_cast<float>(at[0] - low[0]));
            positions.push_back(
                static_cast<float>(film.info.y_down ? at[1] - low[1] : high[1] - at[1]));
        }
    }
    return object({{"size", Value::List{high[0] - low[0], high[1] - low[1]}},
                   {"tank", film.tank ? Value(name_of(film.tank->shape)) : Value()},
                   {"unit", length_unit(film.info)},
                   {"fps", or_null(film.info.fps)},
                   {"firstFrame", measures.info.first_frame},
                   {"frameStep", film.info.frame_step},
                   {"times", body.add(times_of_frames)},
                   {"starts", body.add(starts)},
                   {"ids", body.add(ids)},
                   {"positions", body.add(positions)}});
}

Value describe_film_plots(const TrackMeasures& film, const TrackMeasures* model) {
    MeasuredSets sets{&film};
    if (model != nullptr) sets.push_back(model);
    Value::List courses;
    for (const char* name : {"polarization", "rotation", "nearest_distance", "speed"})
        if (!film.observed[name].values.empty())
            courses.push_back(describe_chart(course_chart(name, sets)));
    Value::List distributions;
    for (const Observable& observable : film.observed.observables) {
        if (observable.values.empty()) continue;
        std::vector<const Observable*> samples{&observable};
        if (model != nullptr && !model->observed[observable.name].values.empty())
            samples.push_back(&model->observed[observable.name]);
        distributions.push_back(describe_distribution(samples));
    }
    return object({{"courses", courses}, {"distributions", distributions}});
}

}  // namespace throng::studio
