#pragma once

// Figures of estimates with their intervals, as SVG. A number that is NaN is left out.

#include <cmath>
#include <string>
#include <vector>

#include "throng/draw/color.h"
#include "throng/draw/interval.h"
#include "throng/stats/statistics.h"

namespace throng {

struct GraphAxis {
    std::string label;
    std::vector<std::string> words;  ///< if there are any, they stand at 0, 1, 2, ...
    bool is_logarithmic = false;
    Interval shown;                        ///< at least this
    Interval limits{-HUGE_VAL, HUGE_VAL};  ///< at most this; intervals are cut off there
};

struct Series {
    enum class Form {
        curve,             ///< a line in a band
        path,              ///< the same, with arrows that tell the order of its points
        points,            ///< each with a bar
        cloud,             ///< small pale dots
        reference,         ///< what the runs are compared with: a thin dark line, in a gray band
        reference_points,  ///< the same as crosses, each with a bar
    };
    struct Point {
        double x = 0;
        Estimate y;
    };

    std::string label;  ///< for the legend; empty to stay out of it
    Form form = Form::curve;
    std::size_t look = 0;  ///< which color, dashes and marker
    std::vector<Point> points;

    bool is_reference() const { return form == Form::reference || form == Form::reference_points; }
};

struct Graph {
    static constexpr std::size_t looks = 6;

    std::string title;
    GraphAxis x;
    GraphAxis y;
    std::string legend_title;
    std::vector<Series> series;
};

/// Equal cells, whose columns and rows the axes' words name.
struct HeatMap {
    std::string title;
    GraphAxis x;
    GraphAxis y;
    std::vector<double> cells;       ///< row by row from the bottom
    Interval shown;                  ///< what the colors span at least
    std::vector<std::string> kinds;  ///< if there are any, a cell is an index into them
};

/// Shares from 0 to 1, as bars that lie in rows.
struct BarChart {
    struct Row {
        std::string label;
        std::vector<Estimate> bars;  ///< one of each kind at most
        bool is_muted = false;
    };

    std::string title;
    std::string axis_label;
    std::vector<std::string> kinds;
    std::vector<Row> rows;
};

// Each returns an <svg> element.
std::string draw_svg(const Graph& graph);
std::string draw_svg(const HeatMap& map);
std::string draw_svg(const BarChart& chart);

}  // namespace throng
