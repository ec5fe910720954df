#include "throng/draw/scene/species_styles.h"

#include <algorithm>

#include "throng/simulation/battlefield.h"

namespace throng::draw {
namespace {

constexpr double max_length = 2000;  // dots; Cairo's coordinates are fixed-point, and overflow
constexpr double min_body = 3;       // dots; a smaller body is enlarged like any other agent

/// The fewer the agents, the more room there is to enlarge them.
double min_length(double agents) {
    return std::clamp(260 / std::sqrt(agents), 7.0, 15.0);
}

}  // namespace

SpeciesStyles styles_of(const Frame& frame, const View& view, const Tint& tint,
                        const PictureOptions& options) {
    std::vector<const SpeciesFrame*> present;
    double smallest = HUGE_VAL;
    double agents = 0;  // with the dead, so that sizes hold still in a movie
    for (const SpeciesFrame& species : frame.species) {
        if (!species.ids.empty()) present.push_back(&species);
        smallest = std::min(smallest, species.body_length);
        agents += static_cast<double>(species.ids.size() + species.dead);
    }
    std::sort(present.begin(), present.end(), [](const auto* a, const auto* b) {
        return std::pair(a->ids.size(), a) < std::pair(b->ids.size(), b);
    });

    SpeciesStyles styles;
    std::size_t shapes = 0;
    for (const SpeciesFrame* species : present) {
        shapes += species->ids.size();
        if (shapes > SpeciesStyles::max_shapes) {
            styles.crowds.push_back(species);
            continue;
        }
        const double body =
            options.battlefield ? 2 * options.battlefield->radius_of(species->name) : 0;
        if (body * view.scale() >= min_body) {
            const double most = max_length / view.scale();
            styles.shoals.push_back({species,
                                     std::clamp(species->body_length, std::min(body, most), most),
                                     &tint, options.animal, std::min(body, most) / 2});
            continue;
        }
        // Enlarged or not, a predator stays larger than its prey.
        const double ratio = smallest > 0 ? species->body_length / smallest : 1;
        const double least = min_length(agents) * std::min(std::sqrt(ratio), 2.0);
        const double dots = std::clamp(species->body_length * view.scale(), least, max_length);
        styles.shoals.push_back({species, dots / view.scale(), &tint, options.animal});
    }
    std::sort(styles.shoals.begin(), styles.shoals.end(), [](const Shoal& a, const Shoal& b) {
        return std::pair(a.body_length, a.species) < std::pair(b.body_length, b.species);
    });
    return styles;
}

Sprite sprite_of(const Shoal& shoal, std::size_t agent, int dimensions, const View& view,
                 const Point& offset) {
    const SpeciesFrame& species = *shoal.species;
    const Point position = moved(point_at(species.positions, agent, dimensions), offset);
    const Projected seen = view.project(position);
    const Point one_dot_ahead =
        moved(position, point_at(species.headings, agent, dimensions), 1 / seen.scale);
    const Spot ahead = view.project(one_dot_ahead).spot;
    const double seen_share = std::hypot(ahead.x - seen.spot.x, ahead.y - seen.spot.y);

    Sprite sprite{.center = seen.spot,
                  .length = shoal.body_length * seen.scale,
                  .color = rgb(species.color),
                  .figure = species.figure,
                  .animal = shoal.animal,
                  .radius = shoal.radius * seen.scale};
    if (!species.boldness.empty()) sprite.boldness = species.boldness[agent];
    if (const float* values = shoal.tint->values_of(species)) {
        sprite.color = shoal.tint->at(values[agent]);
        sprite.is_tinted = true;
    }
    if (seen_share > 1e-6) {
        sprite.forward = {(ahead.x - seen.spot.x) / seen_share,
                          (ahead.y - seen.spot.y) / seen_share};
        sprite.foreshortening = std::min(seen_share, 1.0);
    }
    return sprite;
}

}  // namespace throng::draw
