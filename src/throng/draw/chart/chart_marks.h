#pragma once

#include <cairo.h>

#include "throng/draw/geometry.h"
#include "throng/draw/interval.h"
#include "throng/simulation/views.h"

namespace throng::draw {

/// Where a chart's values go on the page.
struct Plot {
    Box box;
    Interval x;
    Interval y;
    double dot_radius = 0;  ///< dots

    Spot spot(const Point& point) const {
        return {box.left + box.width * (point[0] - x.low) / x.span(),
                box.bottom() - box.height * (point[1] - y.low) / y.span()};
    }
};

inline bool is_dots(const Chart::Mark& mark) {
    return mark.style == Chart::Style::dots || mark.style == Chart::Style::pale_dots;
}

/// The more dots a chart has, the smaller they are.
double dot_radius(const Chart& chart);

/// A point that is not finite is left out, and breaks a line.
void draw_mark(cairo_t* cr, const Chart::Mark& mark, const Plot& plot);

/// A sample of the mark, for a legend.
void draw_swatch(cairo_t* cr, const Chart::Mark& mark, const Box& box);

/// Draws a chart with its title, axes and legend, and returns its height. Without `cr` it only
/// measures. Sizes are in dots. The plot's place depends on the axes alone, so it holds still in a
/// movie.
double draw_chart(cairo_t* cr, const Chart& chart, Spot corner, double width);

}  // namespace throng::draw
