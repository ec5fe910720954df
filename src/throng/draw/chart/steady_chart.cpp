#include "throng/draw/chart/steady_chart.h"

#include <algorithm>

#include "throng/draw/chart/chart_marks.h"

namespace throng {
namespace {

using draw::is_dots;

auto find_like(std::vector<Chart::Mark>& marks, const Chart::Mark& mark) {
    return std::find_if(marks.begin(), marks.end(), [&](const Chart::Mark& other) {
        return other.style == mark.style && other.label == mark.label && other.color == mark.color;
    });
}

}  // namespace

void SteadyChart::survey(const Chart& chart) {
    x_.include({chart.x.low, chart.x.high});
    y_.include({chart.y.low, chart.y.high});
    for (const Chart::Mark& mark : chart.marks)
        if (is_dots(mark) && find_like(dots_, mark) == dots_.end())
            dots_.push_back({mark.style, mark.label, mark.color, {}});
}

Chart SteadyChart::steadied(const Chart& chart) const {
    Chart steady{chart.title, {chart.x.label, x_.low, x_.high}, {chart.y.label, y_.low, y_.high}};
    const std::vector<Chart::Mark> marks =
        chart.marks_up_to ? chart.marks_up_to({x_.high, y_.high, 0}) : chart.marks;
    for (const Chart::Mark& mark : marks)
        if (!is_dots(mark)) steady.marks.push_back(mark);
    steady.marks.insert(steady.marks.end(), dots_.begin(), dots_.end());
    for (const Chart::Mark& mark : marks) {
        const auto place = find_like(steady.marks, mark);
        if (is_dots(mark) && place != steady.marks.end())
            place->paths.insert(place->paths.end(), mark.paths.begin(), mark.paths.end());
    }
    return steady;
}

}  // namespace throng
