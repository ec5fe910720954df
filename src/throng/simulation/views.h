#pragma once

// What a model can show besides its agents. Both kinds are plain data, which any front end can
// draw without knowing the model.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "throng/simulation/raster.h"
#include "throng/simulation/scenery.h"

namespace throng {

/// A field over a 2-D world, to be drawn behind the agents.
struct Layer {
    std::string title;
    std::string unit;
    Raster raster;
    // The corners of the box that the raster covers, in world units. It may reach past the world.
    Point low{};
    Point high{};
};

/// A diagram in a plane. Marks are drawn in order, and cut off at the ends of the axes.
struct Chart {
    struct Axis {
        std::string label;
        double low = 0;
        double high = 1;
    };

    enum class Style { area, line, dashed_line, dots, pale_dots };

    struct Mark {
        Style style = Style::line;
        std::string label;        ///< for the legend; empty to stay out of it
        std::uint32_t color = 0;  ///< 0xRRGGBB
        /// Outlines of an area, filled by the even-odd rule; pieces of a line; or sets of dots.
        std::vector<std::vector<Point>> paths;
    };

    std::string title;
    Axis x;
    Axis y;
    std::vector<Mark> marks;

    /// Set where areas and lines were traced only as far as the axes: the marks for axes that reach
    /// to a farther corner. It may be called until the simulation changes or ends.
    std::function<std::vector<Mark>(const Point& corner)> marks_up_to;
};

}  // namespace throng
