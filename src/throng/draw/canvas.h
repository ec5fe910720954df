#pragma once

#include <cairo.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "throng/draw/color.h"
#include "throng/draw/geometry.h"

namespace throng::draw {

template <auto Release>
struct Releaser {
    void operator()(auto* object) const { Release(object); }
};
using CairoSurface = std::unique_ptr<cairo_surface_t, Releaser<cairo_surface_destroy>>;
using Context = std::unique_ptr<cairo_t, Releaser<cairo_destroy>>;
using Pattern = std::unique_ptr<cairo_pattern_t, Releaser<cairo_pattern_destroy>>;

/// Undoes, at the end of its scope, all changes of clip, transformation, color and line style.
class SavedState {
public:
    explicit SavedState(cairo_t* cr) : cr_(cr) { cairo_save(cr_); }
    ~SavedState() { cairo_restore(cr_); }
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;

private:
    cairo_t* cr_;
};

/// Throws std::bad_alloc or std::runtime_error unless `status` is success.
void check(cairo_status_t status);

void add_circle(cairo_t* cr, Spot center, double radius);
void add_box(cairo_t* cr, const Box& box);
void add_line(cairo_t* cr, Spot from, Spot to);
void add_polygon(cairo_t* cr, const std::vector<Spot>& corners);

void set_color(cairo_t* cr, Color color, double opacity = 1);
void add_stop(const Pattern& gradient, double offset, Color color);

/// These two use up the present path.
void fill(cairo_t* cr, Color color, double opacity = 1);
void stroke(cairo_t* cr, Color color, double width, double opacity = 1);

/// Strokes the present path as the world's edge: a solid wall, or a dashed seam if it wraps.
void stroke_edge(cairo_t* cr, bool wraps, double wall_width);

/// A grid of colors that is stretched smoothly over a part of the page. It starts out clear.
class Bitmap {
public:
    Bitmap(int columns, int rows);
    void set(int column, int row, Color color, double opacity);
    void paint(cairo_t* cr, const Box& box) const;

private:
    CairoSurface surface_;
    int columns_;
    int rows_;
    std::uint32_t* pixels_;
};

}  // namespace throng::draw
