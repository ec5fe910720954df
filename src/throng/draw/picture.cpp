#include "throng/draw/picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "throng/core/error.h"
#include "throng/draw/canvas.h"
#include "throng/draw/caption.h"
#include "throng/draw/scene.h"

namespace throng {
namespace {

using namespace draw;

/// Below 700 pixels a page has fewer dots instead of smaller ones, so that its text stays legible.
double pixels_a_dot(int width) {
    return std::max(width / 1000.0, 0.7);
}

/// A frame laid out for one width and height.
class Page {
public:
    Page(const Frame& frame, const PictureOptions& options)
        : frame_(frame),
          options_(options),
          pixels_a_dot_(pixels_a_dot(options.width)),
          caption_(frame, options.width / pixels_a_dot_, options.height / pixels_a_dot_) {}

    int height() const { return options_.height; }

    void draw_on(const Surface& surface) const {
        const View view(frame_.scenery, caption_.world_room());
        const Cast cast = cast_of(frame_, view);
        std::optional<Density> density;
        if (!cast.crowds.empty()) density.emplace(cast.crowds, frame_.scenery, view);
        const Scene scene{frame_, view, cast, density ? &*density : nullptr, options_.trails};

        const Context context(cairo_create(surface.get()));
        cairo_t* cr = context.get();
        set_color(cr, colors::paper);
        cairo_paint(cr);
        cairo_scale(cr, pixels_a_dot_, pixels_a_dot_);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        (frame_.scenery.dimensions == 2 ? draw_flat_scene : draw_solid_scene)(cr, scene);
        caption_.draw(cr, view, scene.density);
        check(cairo_status(cr));
    }

private:
    const Frame& frame_;
    PictureOptions options_;
    double pixels_a_dot_;
    Caption caption_;
};

Page lay_out(const Frame& frame, PictureOptions options) {
    if (options.width < PictureOptions::min_width || options.width > PictureOptions::max_width)
        throw InputError(fmt::format("a picture cannot be {} pixels wide; expected {} to {}",
                                     options.width, PictureOptions::min_width,
                                     PictureOptions::max_width));
    if (options.height <= 0) {
        const double scale = pixels_a_dot(options.width);
        const double needed = Caption(frame, options.width / scale, 0).page_height() * scale;
        options.height = 2 * static_cast<int>(std::ceil(needed / 2));
    }
    return {frame, options};
}

cairo_status_t append_bytes(void* text, const unsigned char* bytes, unsigned count) noexcept {
    try {
        static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), count);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::exception&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

Surface new_surface(PictureFormat format, int width, int height, std::string& bytes) {
    if (format == PictureFormat::svg)
        return Surface(cairo_svg_surface_create_for_stream(append_bytes, &bytes, width, height));
    if (format == PictureFormat::pdf)
        return Surface(cairo_pdf_surface_create_for_stream(append_bytes, &bytes, width, height));
    return Surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
}

}  // namespace

std::string draw_picture(const Frame& frame, PictureFormat format, const PictureOptions& options) {
    const Page page = lay_out(frame, options);
    std::string bytes;
    const Surface surface = new_surface(format, options.width, page.height(), bytes);
    page.draw_on(surface);
    if (format == PictureFormat::png)
        check(cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes));
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

Pixels draw_pixels(const Frame& frame, const PictureOptions& options) {
    const Page page = lay_out(frame, options);
    Pixels pixels{options.width, page.height(), {}};
    pixels.colors.resize(static_cast<std::size_t>(pixels.width) * pixels.height);
    page.draw_on(Surface(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(pixels.colors.data()), CAIRO_FORMAT_RGB24, pixels.width,
        pixels.height, 4 * pixels.width)));
    return pixels;
}

}  // namespace throng
