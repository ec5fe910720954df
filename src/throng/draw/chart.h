#pragma once

#include <cairo.h>

#include <vector>

#include "throng/draw/geometry.h"
#include "throng/draw/ticks.h"
#include "throng/model/views.h"

namespace throng::draw {

/// A chart with its title, axes and legend, laid out for a width. It points into the chart.
class ChartPanel {
public:
    /// Sizes are in dots. The plot's place depends on the axes and the title alone, so it holds
    /// still in a movie.
    ChartPanel(const Chart& chart, double width);

    double height() const { return height_; }
    void draw(cairo_t* cr, Spot corner) const;

private:
    struct LegendEntry {
        const Chart::Mark* mark;
        Spot start;  // on the baseline
    };

    void lay_out_legend(double top);
    void draw_axes(cairo_t* cr) const;
    void draw_axis_labels(cairo_t* cr) const;

    const Chart& chart_;
    double width_;
    Interval x_;
    Interval y_;
    std::vector<Tick> x_ticks_;
    std::vector<Tick> y_ticks_;
    Box plot_;
    std::vector<LegendEntry> legend_;
    double height_ = 0;
};

}  // namespace throng::draw
