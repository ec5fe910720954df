#include "throng/draw/chart/diagram.h"

#include <algorithm>

#include "throng/draw/chart/chart_marks.h"
#include "throng/draw/heading.h"
#include "throng/draw/page.h"

namespace throng {
namespace {

using namespace draw;

// Lengths in dots.
constexpr double min_panel_width = 300;
constexpr double panel_gap = 20;
constexpr double note_room = 230;

/// As many as fit, but no more than even rows need: four charts make two rows of two.
std::size_t columns_for(std::size_t charts, double width) {
    const auto most = std::max<std::size_t>(
        static_cast<std::size_t>((width + panel_gap) / (min_panel_width + panel_gap)), 1);
    const std::size_t rows = (charts + most - 1) / most;
    return rows == 0 ? 1 : (charts + rows - 1) / rows;
}

class Layout {
public:
    Layout(const Diagram& diagram, double page_width)
        : heading_(diagram.title, diagram.note, page_width, diagram.note.empty() ? 0 : note_room),
          bottom_(heading_.bottom()) {
        const double room = page_width - 2 * page_margin;
        const std::size_t columns = columns_for(diagram.charts.size(), room);
        const double stride = (room + panel_gap) / static_cast<double>(columns);
        panel_width_ = stride - panel_gap;
        Spot corner{0, bottom_};
        for (const Chart& chart : diagram.charts) {
            const std::size_t column = panels_.size() % columns;
            if (column == 0 && !panels_.empty()) corner.y = bottom_ + panel_gap;
            corner.x = page_margin + static_cast<double>(column) * stride;
            panels_.emplace_back(&chart, corner);
            bottom_ =
                std::max(bottom_, corner.y + draw_chart(nullptr, chart, corner, panel_width_));
        }
    }

    double page_height() const { return bottom_ + page_margin; }

    void operator()(cairo_t* cr) const {
        heading_.draw(cr);
        for (const auto& [chart, corner] : panels_) draw_chart(cr, *chart, corner, panel_width_);
    }

private:
    Heading heading_;
    double bottom_;
    double panel_width_ = 0;
    std::vector<std::pair<const Chart*, Spot>> panels_;
};

Page page_for(const Diagram& diagram, const PictureOptions& options) {
    return {options, [&](double width) { return Layout(diagram, width).page_height(); }};
}

auto find_like(std::vector<Chart::Mark>& marks, const Chart::Mark& mark) {
    return std::find_if(marks.begin(), marks.end(), [&](const Chart::Mark& other) {
        return other.style == mark.style && other.label == mark.label && other.color == mark.color;
    });
}

}  // namespace

void share_axes(std::vector<Chart>& charts) {
    for (Chart& chart : charts) {
        const Point own{chart.x.high, chart.y.high, 0};
        for (const Chart& other : charts) {
            if (!chart.marks_up_to || !other.marks_up_to || other.x.label != chart.x.label ||
                other.y.label != chart.y.label)
                continue;
            chart.x.high = std::max(chart.x.high, other.x.high);
            chart.y.high = std::max(chart.y.high, other.y.high);
        }
        const Point shared{chart.x.high, chart.y.high, 0};
        if (chart.marks_up_to && shared != own) chart.marks = chart.marks_up_to(shared);
    }
}

Diagram diagram_of(const Frame& frame, std::vector<Chart> charts) {
    return {frame.title, clock_text(frame), std::move(charts)};
}

std::string draw_picture(const Diagram& diagram, PictureFormat format,
                         const PictureOptions& options) {
    const Page page = page_for(diagram, options);
    return page.encode(format, Layout(diagram, page.width()));
}

Pixels draw_pixels(const Diagram& diagram, const PictureOptions& options) {
    const Page page = page_for(diagram, options);
    return page.pixels(Layout(diagram, page.width()));
}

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
