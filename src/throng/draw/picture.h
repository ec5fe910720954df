#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/draw/interval.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/frame.h"
#include "throng/simulation/views.h"

namespace throng {

class Trails;
struct Battlefield;

enum class PictureFormat { png, svg, pdf };

/// What tracked animals may be, beyond the figures of a scenario.
enum class Animal { insect, mammal, person };

struct PictureOptions {
    static constexpr int min_width = 240;
    static constexpr int max_width = 8000;
    /// The world's longest side over the region's. Beyond it, Cairo's coordinates overflow.
    static constexpr int max_zoom = 1000;

    int width = 1280;                ///< pixels; points in SVG and PDF
    int height = 0;                  ///< 0 for what the world and the legend need, an even number
    const Trails* trails = nullptr;  ///< where the agents have been, if that is to be drawn
    const Layer* layer = nullptr;    ///< a field to draw behind them, in a 2-D world
    Interval layer_range;  ///< what its colors span, to hold them still; if empty, its own values
    std::string color_by;  ///< the name of a value that differs by agent, to color them by
    Interval color_range;  ///< what those colors span at least, to hold them still
    /// The part of the world to show, which lies within it; in 2-D its z is 0. See max_zoom.
    std::optional<Region> region;
    std::optional<Animal> animal;  ///< in place of each species' figure
    bool is_film = false;          ///< its steps are frames, and who is absent need not be dead
    bool is_in_meters = false;     ///< even if the frame's meters_per_unit is 1
    const Battlefield* battlefield = nullptr;  ///< without it, cover and bodies are not drawn
};

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> colors;  ///< 0x??RRGGBB, row by row from the top
};

/// The bytes of a picture file. Throws InputError for a width out of range.
std::string draw_picture(const Frame& frame, PictureFormat format, const PictureOptions& options);

/// The same picture, not encoded.
Pixels draw_pixels(const Frame& frame, const PictureOptions& options);

/// A PNG of the world alone, no higher than wide. It has no text, and so depends on no font.
std::string draw_thumbnail(const Frame& frame, int width, const Battlefield* battlefield = nullptr);

}  // namespace throng
