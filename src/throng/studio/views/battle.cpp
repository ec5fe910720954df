#include "throng/studio/views/battle.h"

#include <algorithm>
#include <cmath>

#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

constexpr std::size_t most_shots = 1000;    // of the hits, and of the misses
constexpr std::size_t most_fallen = 20000;  // of a species

Value describe_shots(const std::vector<Shot>& shots, std::size_t species, Body& body) {
    std::vector<float> ends;
    for (const auto party : {&Shot::shooter, &Shot::target}) {
        for (const Shot& shot : shots) {
            if (shot.shooter.species != species) continue;
            for (const double number : (shot.*party).position)
                ends.push_back(static_cast<float>(number));
        }
    }
    return body.add(ends);
}

Value describe_fallen(const std::vector<double>& fallen, std::size_t axes, Body& body) {
    const std::size_t stride = thinning_stride(fallen.size() / axes, most_fallen) * axes;
    std::vector<float> places;
    for (std::size_t first = 0; first < fallen.size(); first += stride)
        for (std::size_t axis = 0; axis < axes; ++axis)
            places.push_back(static_cast<float>(fallen[first + axis]));
    return body.add(places);
}

Value describe_cover(const Raster& cover, Body& body) {
    if (cover.values.empty()) return {};
    std::vector<std::uint8_t> shares(cover.values.size());
    std::transform(cover.values.begin(), cover.values.end(), shares.begin(),
                   [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); });
    return object({{"width", whole(cover.width)},
                   {"height", whole(cover.height)},
                   {"shares", body.add(shares)}});
}

}  // namespace

Value describe_battle(const Frame& frame, const Battlefield& field, Body& body) {
    const auto fired = static_cast<std::size_t>(
        std::count_if(frame.shots.begin(), frame.shots.end(),
                      [](const Shot& shot) { return shot.outcome != Shot::Outcome::kill; }));
    if (!field.has_fire && fired == 0 &&
        std::all_of(frame.species.begin(), frame.species.end(),
                    [](const SpeciesFrame& species) { return species.fallen.empty(); }))
        return {};

    const std::vector<Shot> hits = sample_of_shots(frame.shots, Shot::Outcome::hit, most_shots);
    const std::vector<Shot> misses = sample_of_shots(frame.shots, Shot::Outcome::miss, most_shots);
    Value::List sides;
    for (std::size_t index = 0; index < frame.species.size(); ++index) {
        sides.emplace_back(
            object({{"hits", describe_shots(hits, index, body)},
                    {"misses", describe_shots(misses, index, body)},
                    {"fallen",
                     describe_fallen(frame.species[index].fallen,
                                     static_cast<std::size_t>(frame.scenery.dimensions), body)}}));
    }
    return object({{"species", sides},
                   {"isSample", hits.size() + misses.size() < fired},
                   {"cover", describe_cover(field.cover, body)}});
}

}  // namespace throng::studio
