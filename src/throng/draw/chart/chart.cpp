
#include <numbers>
#include <optional>

#include "throng/draw/canvas.h"
#include "throng/draw/chart/chart_marks.h"
#include "throng/draw/chart/graph_sheet.h"

namespace throng::draw {
namespace {

/// A picture is seen from further away than a report.
constexpr double chart_zoom = 1.15;
constexpr double max_plot_height = 380;

/// Without a context, it only measures.
class CairoPainter final : public Painter {
public:
    explicit CairoPainter(cairo_t* cr) : cr_(cr) {}

    void line(const std::vector<Spot>& spots, const Pen& pen) override {
        if (!cr_) return;
        for (const Spot spot : spots) cairo_line_to(cr_, spot.x, spot.y);
        stroke(cr_, pen.color, pen.width, pen.opacity);
    }
    void frame(const Box& box, const Pen& pen) override {
        if (!cr_) return;
        add_box(cr_, box);
        stroke(cr_, pen.color, pen.width, pen.opacity);
    }
    double width_of(std::string_view text, const TextStyle& style) const override {
        return Label(text, style).width();
    }

private:
    void write(std::string_view text, Spot anchor, const TextStyle& style, double align,
               double max_width, int degrees) override {
        if (!cr_) return;
        const SavedState saved(cr_);
        cairo_translate(cr_, anchor.x, anchor.y);
        cairo_rotate(cr_, -degrees * std::numbers::pi / 180);
        Label(text, style, max_width).draw(cr_, {}, align);
        cairo_new_path(cr_);
    }

    cairo_t* cr_;
};

}  // namespace

double draw_chart(cairo_t* cr, const Chart& chart, Spot corner, double width) {
    std::optional<SavedState> saved;
    if (cr) {
        saved.emplace(cr);
        cairo_new_path(cr);
        cairo_translate(cr, corner.x, corner.y);
        cairo_scale(cr, chart_zoom, chart_zoom);
    }
    width /= chart_zoom;
    const Interval x = opened({chart.x.low, chart.x.high});
    const Interval y = opened({chart.y.low, chart.y.high});
    const double height = std::min(0.8 * width, max_plot_height);
    ChartLayout layout(std::make_shared<CairoPainter>(cr), chart.title,
                       {x, std::clamp(width / 55, 2.0, 12.0)}, {y, std::max(height / 40, 3.0)},
                       {.plot_height = height, .width = std::max(width, 160.0)});
    if (cr) {
        // The grid lies on the areas at the bottom, and under all else.
        const Plot plot{layout.plot(), x, y, dot_radius(chart) / chart_zoom};
        auto next = chart.marks.begin();
        for (; next != chart.marks.end() && next->style == Chart::Style::area; ++next)
            draw_mark(cr, *next, plot);
        layout.draw_grid();
        for (; next != chart.marks.end(); ++next) draw_mark(cr, *next, plot);
    }
    layout.draw_axes(chart.x.label, chart.y.label);
    for (const Chart::Mark& mark : chart.marks) {
        if (mark.label.empty()) continue;
        layout.add_to_legend(mark.label, [&](const Box& box) {
            if (cr) draw_swatch(cr, mark, box);
        });
    }
    return layout.height() * chart_zoom;
}

}  // namespace throng::draw
