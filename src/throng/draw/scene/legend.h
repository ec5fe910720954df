#pragma once

#include <cairo.h>

#include <optional>
#include <vector>

#include "throng/draw/geometry.h"
#include "throng/draw/picture.h"
#include "throng/draw/scene/tint.h"

namespace throng::draw {

/// A figure, a name and the counters for each species that has or had agents, in rows. With morale
/// it is a table, which also shows and counts both moods. It points into the frame.
class Legend {
public:
    /// `width` is in dots.
    Legend(const Frame& frame, const PictureOptions& options, const Tint& tint, double width);

    /// Where the last row's baseline ends, from the legend's top left corner.
    Spot end() const { return end_; }

    void draw(cairo_t* cr, Spot corner) const;

private:
    struct Entry {
        const SpeciesFrame* species;
        Spot start;  // on the baseline
        double width;
        Color color;
        bool is_tinted;
        std::uint64_t alive;
    };

    /// Where a table's columns start in an entry, and the entry's width.
    struct Columns {
        double counters = 0;
        double bold = 0;
        double timid = 0;
        double end = 0;
    };

    Columns columns_for(const Frame& frame) const;
    static void draw_moods(cairo_t* cr, const Entry& entry, const Columns& columns);

    std::vector<Entry> entries_;
    std::optional<Columns> columns_;  // empty without morale
    double zoom_;                     // a long legend is set smaller
    double name_width_;
    bool has_cells_;
    bool is_film_;
    std::optional<Animal> animal_;
    Spot end_;
};

}  // namespace throng::draw
