
#include "throng/draw/canvas.h"
#include "throng/draw/scene/backdrop.h"

namespace throng::draw {
namespace {

constexpr Color contour_color = rgb(0x7A6242);
constexpr Color shadow_color = rgb(0x4C4A52);

/// How steeply each cell faces the top left, in height a cell.
std::vector<float> slopes_toward_light(const Raster& heights) {
    std::vector<float> slopes(heights.values.size());
    const std::size_t width = heights.width;
    for (std::size_t at = 0; at < slopes.size(); ++at) {
        const float own = heights.values[at];
        const auto beside = [&](bool inside, std::size_t index) {
            return inside && !std::isnan(heights.values[index]) ? heights.values[index] : own;
        };
        const float slope =
            beside((at + 1) % width != 0, at + 1) - beside(at % width != 0, at - 1) +
            beside(at + width < slopes.size(), at + width) - beside(at >= width, at - width);
        if (std::isfinite(slope)) slopes[at] = slope;
    }
    return slopes;
}

}  // namespace

ColorScale height_scale(const Interval& heights, Color ground) {
    const Interval range = opened(heights);
    const auto stop = [&](double share, std::uint32_t tint) {
        return ColorScale::Stop{range.low + share * range.span(), mix(rgb(tint), ground, 0.3)};
    };
    return {range, {stop(0, 0xD3E4BE), stop(0.4, 0xF1EFCF), stop(1, 0xD9BE98)}};
}

double contour_interval(const Interval& heights) {
    return tick_step(opened(heights), 16);
}

void paint_hills(cairo_t* cr, const Raster& heights, const Box& box, const ColorScale& tints) {
    // Slopes count against the map's own, so that downs and alps both show and neither hides
    // agents.
    const std::vector<float> slopes = slopes_toward_light(heights);
    double squares = 0;
    for (const double slope : slopes) squares += slope * slope;
    const double steep = 2.5 * std::sqrt(squares / static_cast<double>(slopes.size()));

    const auto columns = static_cast<int>(heights.width);
    Bitmap bitmap(columns, static_cast<int>(heights.height));
    for (int at = 0; at < static_cast<int>(slopes.size()); ++at) {
        if (std::isnan(heights.values[at])) continue;
        const double light = steep > 0 ? slopes[at] / std::hypot(steep, slopes[at]) : 0;
        const Color tint = tints.at(heights.values[at]);
        bitmap.set(at % columns, at / columns,
                   light > 0 ? mix(tint, colors::paper, 0.5 * light)
                             : mix(tint, shadow_color, -0.3 * light),
                   1);
    }
    bitmap.paint(cr, box);
}

void draw_height_contours(cairo_t* cr, const Raster& heights, const Box& box,
                          const Interval& range) {
    if (range.span() <= 0) return;
    const double interval = contour_interval(range);
    for (const Tick& tick : round_ticks(opened(range), 16)) {
        // Near the lowest or the highest ground, a line would wander over a plain.
        if (std::min(tick.value - range.low, range.high - tick.value) < interval / 4) continue;
        const bool heavy = std::llround(tick.value / interval) % 5 == 0;
        // Heights in whole meters make terraces right at the level, where the spline ripples.
        add_contours(cr, heights, box, tick.value + interval / 100);
        stroke(cr, contour_color, heavy ? 1.3 : 0.7, 0.45);
    }
}

}  // namespace throng::draw
