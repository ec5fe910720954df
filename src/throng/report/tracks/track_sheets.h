#pragma once

// What the square figures of tracks share.

#include "throng/draw/chart/graph_sheet.h"
#include "throng/draw/color_scale.h"
#include "throng/report/document.h"

namespace throng::report {

/// A plot that is as wide as it is high, with room for a key.
draw::GraphSheet square_sheet(const std::string& title, const draw::Scale& x, const draw::Scale& y);

void fill_cell(draw::GraphSheet& sheet, const Interval& x, const Interval& y, draw::Color color);

/// Equal cells between the ends of `x` and `y`.
struct CellGrid {
    Interval x;
    Interval y;
    std::size_t side = 0;
    std::vector<double> values;  ///< row by row from the lowest y

    double x_at(double column) const {
        return x.low + x.span() * column / static_cast<double>(side);
    }
    double y_at(double row) const { return y.low + y.span() * row / static_cast<double>(side); }
};

/// Cells of NaN stay white, and so do those of 0 unless the scale has values below it. The figure
/// gets the cells' middles and values as its numbers, with the three `columns`.
void draw_cells(draw::GraphSheet& sheet, const CellGrid& grid, const draw::ColorScale& scale,
                const std::vector<std::string>& columns, Figure& figure);

void draw_key(draw::GraphSheet& sheet, const draw::ColorScale& scale, const std::string& label);

/// Nearly the largest size, so that one cell does not make all the others pale.
double usual_top(const std::vector<std::vector<double>>& maps);

/// Blue below 0 and red above.
draw::ColorScale signed_scale(double largest);

}  // namespace throng::report
