#include "throng/draw/picture.h"

#include <png.h>

#include <optional>
#include <stdexcept>

#include "throng/draw/page.h"
#include "throng/draw/scene/caption.h"
#include "throng/draw/scene/region.h"
#include "throng/draw/scene/scene.h"

namespace throng {
namespace {

using namespace draw;

/// Returns the crowds' density, if there are any.
std::optional<Density> draw_world(cairo_t* cr, const Frame& frame, const View& view,
                                  const Backdrop& backdrop, const Tint& tint,
                                  const PictureOptions& options) {
    const SpeciesStyles styles = styles_of(frame, view, tint, options);
    std::optional<Density> density;
    if (!styles.crowds.empty())
        density.emplace(styles.crowds, frame.scenery, view, backdrop.color(), tint);
    const BattleMarks battle(frame, options.battlefield);
    const Scene scene{frame,          view,  backdrop, styles, density ? &*density : nullptr,
                      options.trails, battle};
    (frame.scenery.dimensions == 2 ? draw_flat_scene : draw_solid_scene)(cr, scene);
    return density;
}

/// A frame laid out on a page.
class WorldPicture {
public:
    WorldPicture(const Frame& frame, const PictureOptions& options)
        : frame_(frame),
          options_(options),
          backdrop_(frame, options.layer, options.layer_range),
          tint_(frame, options.color_by, options.color_range),
          page_(options, [&](double width) {
              return Caption(frame, options, backdrop_, tint_, width, 0).page_height();
          }) {}

    const Page& page() const { return page_; }

    void operator()(cairo_t* cr) const {
        const Caption caption(frame_, options_, backdrop_, tint_, page_.width(), page_.height());
        const View view(frame_.scenery, caption.world_room(), options_.region);
        // Of a crowd, those in the region may be few enough for shapes. Bodies reach into it.
        std::optional<Frame> part;
        if (options_.region)
            part = cropped(frame_, *options_.region, frame_.scenery.dimensions == 2 ? 0.1 : 0);
        const auto density =
            draw_world(cr, part ? *part : frame_, view, backdrop_, tint_, options_);
        caption.draw(cr, view, density ? &*density : nullptr);
    }

private:
    const Frame& frame_;
    const PictureOptions& options_;
    Backdrop backdrop_;
    Tint tint_;
    Page page_;
};

/// Without the row filters of Cairo's writer, which take most of a small picture's time and gain
/// little on flat colors.
std::string quick_png(const Pixels& pixels) {
    std::vector<png_byte> rgb(3 * pixels.colors.size());
    auto next = rgb.begin();
    for (const std::uint32_t color : pixels.colors)
        for (const unsigned shift : {16U, 8U, 0U}) *next++ = static_cast<png_byte>(color >> shift);
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(pixels.width),
                    .height = static_cast<png_uint_32>(pixels.height),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0)
        throw std::runtime_error(std::string("cannot encode a picture: ") + image.message);
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::string draw_picture(const Frame& frame, PictureFormat format, const PictureOptions& options) {
    const WorldPicture picture(frame, options);
    return picture.page().encode(format, std::cref(picture));
}

std::string draw_thumbnail(const Frame& frame, int width, const Battlefield* battlefield) {
    constexpr double margin = 4;  // dots, for the wall
    const Page page({.width = width}, [&](double dots) {
        const View view(frame.scenery, {0, 0, dots - 2 * margin, dots - 2 * margin});
        return view.bounds().height + 2 * margin;
    });
    return quick_png(page.pixels([&](cairo_t* cr) {
        const View view(frame.scenery,
                        {margin, margin, page.width() - 2 * margin, page.height() - 2 * margin});
        draw_world(cr, frame, view, Backdrop(frame, nullptr, {}), Tint(frame, "", {}),
                   {.battlefield = battlefield});
    }));
}

Pixels draw_pixels(const Frame& frame, const PictureOptions& options) {
    const WorldPicture picture(frame, options);
    return picture.page().pixels(std::cref(picture));
}

}  // namespace throng
