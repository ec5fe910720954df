#pragma once

#include <cairo.h>

#include <vector>

#include "throng/draw/geometry.h"

namespace throng::draw {

/// A fish, a name and the counters for each species that has or had agents, in rows. It points
/// into the frame.
class Legend {
public:
    /// `width` is in dots.
    Legend(const Frame& frame, double width);

    /// Where the last row's baseline ends, from the legend's top left corner.
    Spot end() const { return end_; }

    void draw(cairo_t* cr, Spot corner) const;

private:
    struct Entry {
        const SpeciesFrame* species;
        Spot start;  // on the baseline
        double width;
    };

    std::vector<Entry> entries_;
    double zoom_;  // a long legend is set smaller
    double name_width_;
    Spot end_;
};

}  // namespace throng::draw
