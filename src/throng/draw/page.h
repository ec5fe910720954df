#pragma once

#include <cairo.h>

#include <functional>
#include <string>

#include "throng/draw/picture.h"

namespace throng::draw {

/// A white page of the size that the options ask for, on which one draws in dots.
class Page {
public:
    using Painter = std::function<void(cairo_t*)>;

    /// If the options leave the height open, `needed_height` gives it for a width, both in dots.
    /// Throws InputError for a width out of range.
    Page(const PictureOptions& options, const std::function<double(double)>& needed_height);

    // In dots.
    double width() const { return width_ / pixels_a_dot_; }
    double height() const { return height_ / pixels_a_dot_; }

    std::string encode(PictureFormat format, const Painter& paint) const;
    Pixels pixels(const Painter& paint) const;

private:
    void draw_on(cairo_surface_t* surface, const Painter& paint) const;

    int width_;
    int height_;
    double pixels_a_dot_;
};

}  // namespace throng::draw
