#include "render/render_region.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng::cli {
namespace {

/// "x from 0 to 100 and y from 0 to 50"
std::string extent_words(const FrameSource& source, const Scenery& world) {
    const Point a = source.in_file({});
    const Point b = source.in_file(world.size);
    std::vector<std::string> words;
    words.reserve(a.size());
    for (int axis = 0; axis < world.dimensions; ++axis)
        words.push_back(fmt::format("{} from {:.6g} to {:.6g}", "xyz"[axis],
                                    std::min(a[axis], b[axis]), std::max(a[axis], b[axis])));
    return join_words(words, "and");
}

}  // namespace

Region region_in(const FrameSource& source, const std::string& text) {
    const Scenery world = source.frame().scenery;
    const auto axes = static_cast<std::size_t>(world.dimensions);
    const std::vector<std::string> pieces = split(text, ',');
    std::array<Point, 2> corners{};
    for (std::size_t i = 0; i < 2 * axes; ++i) {
        const std::optional<double> number =
            pieces.size() == 2 * axes ? read_plain_number(std::string(trimmed(pieces[i])))
                                      : std::nullopt;
        if (!number)
            throw InputError(fmt::format("--region: {} is no box; expected two corners, as {}",
                                         excerpt(text),
                                         axes == 2 ? "X0,Y0,X1,Y1" : "X0,Y0,Z0,X1,Y1,Z1"));
        corners.at(i / axes).at(i % axes) = *number;
    }
    const Point a = source.in_world(corners[0]);
    const Point b = source.in_world(corners[1]);
    const double least =
        *std::max_element(world.size.begin(), world.size.end()) / PictureOptions::max_zoom;
    Region region;
    double longest = 0;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        region.low[axis] = std::max(std::min(a[axis], b[axis]), 0.0);
        region.high[axis] = std::min(std::max(a[axis], b[axis]), world.size[axis]);
        longest = std::max(longest, region.high[axis] - region.low[axis]);
        if (!(region.high[axis] - region.low[axis] > least / 100))
            throw InputError(fmt::format("--region: {} holds nothing of the world, which has {}",
                                         excerpt(text), extent_words(source, world)));
    }
    if (longest < least)
        throw InputError(fmt::format("--region: {} is too small; expected a side of {:.3g} or more",
                                     excerpt(text), 1.01 * least));
    return region;
}

}  // namespace throng::cli
