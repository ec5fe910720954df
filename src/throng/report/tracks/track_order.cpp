#include <fmt/core.h>

#include <utility>

#include "throng/core/text.h"
#include "throng/draw/chart/graph_sheet.h"
#include "throng/measure/group_state.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

using namespace draw;

struct TimeSeries {
    const TrackSet& set;
    double TrackSample::Order::* figure;
    std::string label;
};

Figure course_figure(const std::string& name, const std::vector<TimeSeries>& courses) {
    const TrackInfo& info = courses[0].set.measures.info;
    const std::string time = (info.fps ? "second" : frame_word(info)) + "s from the start";
    Interval times{0, 0};
    for (const TimeSeries& course : courses) {
        const TrackInfo& own = course.set.measures.info;
        times.include(static_cast<double>(own.last_frame - own.first_frame) / own.fps.value_or(1));
    }
    GraphSheet sheet(name + " over time", {{}, times, 8}, {{}, {0, 1}, 6}, {});
    sheet.draw_grid();
    sheet.draw_axes(time, lowercase(name));
    DataTable data{{"curve", "time", "value"}};
    double most = 0;
    for (std::size_t index = 0; index < courses.size(); ++index) {
        const auto& [set, figure, label] = courses[index];
        const Pen pen = pen_of_set(index);
        std::vector<Spot> line;
        const auto end_line = [&] {
            if (line.size() == 1) sheet.svg().dots(line, 1.4, pen.color);
            sheet.svg().line(std::exchange(line, {}), pen);
        };
        for (const TrackSample::Stretch& stretch : set.sample.stretches()) {
            if (stretch.frames == 0) {
                end_line();
                continue;
            }
            const double x = stretch.number / stretch.frames / set.measures.info.fps.value_or(1);
            const double y = stretch.order.*figure / stretch.frames;
            line.push_back(sheet.spot(x, y));
            data.rows.push_back({label, x, y});
            most = std::max(most, stretch.frames);
        }
        end_line();
        add_to_legend(sheet, label, index);
    }
    return {lowercase(name), sheet.finish(),
            most > 1 ? fmt::format("Means over stretches of up to {} frames.", number(most))
                     : "Frame by frame.",
            table_of(data), data};
}

struct StateRegion {
    GroupState state;
    Interval polarization;
    Interval rotation;
};

constexpr std::array<StateRegion, 3> state_regions{
    {{GroupState::swarm, {0, state_low}, {0, state_low}},
     {GroupState::polar, {state_high, 1}, {0, state_low}},
     {GroupState::mill, {0, state_low}, {state_high, 1}}}};

void shade_states(GraphSheet& sheet) {
    for (const auto& [state, x, y] : state_regions) {
        const Spot corner = sheet.spot(x.low, y.high);
        const Spot end = sheet.spot(x.high, y.low);
        sheet.svg().box({corner.x, corner.y, end.x - corner.x, end.y - corner.y},
                        mix(colors::paper, colors::faint_ink, 0.1));
    }
}

/// Each on a patch of paper, since a cloud of dots may lie there.
void name_states(GraphSheet& sheet) {
    constexpr double width = 52;
    constexpr double height = 18;
    for (const auto& [state, x, y] : state_regions) {
        const Spot corner = sheet.spot(x.low == 0 ? 0 : 1, y.high);
        const double left = x.low == 0 ? corner.x + 3 : corner.x - 3 - width;
        sheet.svg().box({left, corner.y + 3, width, height}, colors::paper);
        sheet.svg().text(name_of(state), {left + width / 2, corner.y + height - 2},
                         GraphSheet::word_style, 0.5);
    }
}

}  // namespace

Figure state_figure(const TrackSets& sets) {
    GraphSheet sheet("Polarization against rotation", {{}, {0, 1}, 6}, {{}, {0, 1}, 6}, {});
    shade_states(sheet);
    sheet.draw_grid();
    Table table{{"State"}};
    for (const GroupState state : group_states) table.rows.push_back({name_of(state)});
    DataTable data{{"set", "polarization", "rotation"}};
    bool is_thinned = false;
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const auto& orders = sets[index].sample.orders();
        is_thinned = is_thinned || orders.stride() > 1;
        for (const auto& [polarization, rotation] : orders.items())
            data.rows.push_back({sets[index].measures.label, polarization, rotation});
        // Dots of one path do not darken each other, so they come in layers.
        std::array<std::vector<Spot>, 6> layers;
        for (std::size_t i = 0; i < orders.items().size(); ++i)
            layers.at(i % layers.size())
                .push_back(sheet.spot(orders.items()[i].polarization, orders.items()[i].rotation));
        for (const std::vector<Spot>& spots : layers)
            sheet.svg().dots(spots, 2, pen_of_set(index).color,
                             orders.items().size() > 1000 ? 0.2 : 0.4);
        table.headings.push_back(sets[index].measures.label + " (% of frames)");
        for (std::vector<std::string>& row : table.rows)
            row.push_back(number(100 * sets[index].measures.mean_of(row.front())));
    }
    name_states(sheet);
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const TrackMeasures& measures = sets[index].measures;
        if (measures.heading_frames == 0) continue;
        const auto [x, y] =
            sheet.spot(measures.mean_of("polarization"), measures.mean_of("rotation"));
        sheet.svg().outlined_area({{x, y - 8}, {x + 8, y}, {x, y + 8}, {x - 8, y}},
                                  mix(pen_of_set(index).color, colors::ink, 0.3),
                                  {colors::paper, 2});
    }
    sheet.draw_axes("polarization", "rotation");
    for (const TrackSet& set : sets)
        if (sets.size() > 1) add_to_legend(sheet, set.measures.label, set.index);
    return {"polarization-rotation", sheet.finish(),
            fmt::format("A dot is a frame{}, and the diamond is the mean. The gray regions are the "
                        "states of Tunstrøm et al. (2013).",
                        is_thinned ? ", of an even sample" : ""),
            std::move(table), std::move(data)};
}

std::vector<Figure> course_figures(const TrackSets& sets) {
    using Order = TrackSample::Order;
    const TrackSet& first = sets.front();
    if (sets.size() == 1)
        return {course_figure("Order", {{first, &Order::polarization, "polarization"},
                                        {first, &Order::rotation, "rotation"}})};
    const auto of_all = [&](const char* name, double Order::* figure) {
        std::vector<TimeSeries> courses;
        for (const TrackSet& set : sets) courses.push_back({set, figure, set.measures.label});
        return course_figure(name, courses);
    };
    return {of_all("Polarization", &Order::polarization), of_all("Rotation", &Order::rotation)};
}

}  // namespace throng::report
