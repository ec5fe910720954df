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

/// A frame laid out for one size of picture.
class Page {
public:
    Page(const Frame& frame, const PictureOptions& options)
        : frame_(frame),
          options_(options),
          // Below 700 pixels the page has fewer dots instead of smaller ones, so text stays
          // legible.
          pixels_a_dot_(std::max(options.width / 1000.0, 0.7)),
          caption_(frame, options.width / pixels_a_dot_, options.height / pixels_a_dot_) {}

    int height() const {
        if (options_.height > 0) return options_.height;
        return 2 * static_cast<int>(std::ceil(caption_.page_height() * pixels_a_dot_ / 2));
    }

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

Page lay_out(const Frame& frame, const PictureOptions& options) {
    if (options.width < PictureOptions::min_width || options.width > PictureOptions::max_width)
        throw InputError(fmt::format("a picture cannot be {} pixels wide; expected {} to {}",
                                     options.width, PictureOptions::min_width,
                                     PictureOptions::max_width));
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
