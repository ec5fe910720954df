#include "throng/draw/page.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/draw/canvas.h"

namespace throng::draw {
namespace {

/// Below 700 pixels a page has fewer dots instead of smaller ones, so that its text stays legible.
double pixels_a_dot(int width) {
    return std::max(width / 1000.0, 0.7);
}

cairo_status_t append_bytes(void* text, const unsigned char* bytes, unsigned count) noexcept {
    try {
        static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::exception&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

CairoSurface new_surface(PictureFormat format, int width, int height, std::string& bytes) {
    if (format == PictureFormat::svg)
        return CairoSurface(
            cairo_svg_surface_create_for_stream(append_bytes, &bytes, width, height));
    if (format == PictureFormat::pdf)
        return CairoSurface(
            cairo_pdf_surface_create_for_stream(append_bytes, &bytes, width, height));
    return CairoSurface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
}

}  // namespace

Page::Page(const PictureOptions& options, const std::function<double(double)>& needed_height)
    : width_(options.width), height_(options.height), pixels_a_dot_(pixels_a_dot(width_)) {
    if (width_ < PictureOptions::min_width || width_ > PictureOptions::max_width)
        throw InputError(fmt::format("a picture cannot be {} pixels wide; expected {} to {}",
                                     width_, PictureOptions::min_width, PictureOptions::max_width));
    if (height_ <= 0)
        height_ = 2 * static_cast<int>(std::ceil(needed_height(width()) * pixels_a_dot_ / 2));
}

std::string Page::encode(PictureFormat format, const Painter& paint) const {
    std::string bytes;
    const CairoSurface surface = new_surface(format, width_, height_, bytes);
    draw_on(surface.get(), paint);
    if (format == PictureFormat::png)
        check(cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes));
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

Pixels Page::pixels(const Painter& paint) const {
    Pixels pixels{width_, height_, {}};
    pixels.colors.resize(static_cast<std::size_t>(width_) * height_);
    const CairoSurface surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.colors.data()),
                                            CAIRO_FORMAT_RGB24, width_, height_, 4 * width_));
    draw_on(surface.get(), paint);
    return pixels;
}

void Page::draw_on(cairo_surface_t* surface, const Painter& paint) const {
    const Context context(cairo_create(surface));
    cairo_t* cr = context.get();
    set_color(cr, colors::paper);
    cairo_paint(cr);
    cairo_scale(cr, pixels_a_dot_, pixels_a_dot_);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    paint(cr);
    check(cairo_status(cr));
}

}  // namespace throng::draw
