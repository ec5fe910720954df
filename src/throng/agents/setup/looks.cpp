#include "throng/agents/setup/setup.h"

#include <algorithm>

#include "throng/core/error.h"
#include "throng/simulation/color.h"

namespace throng {
namespace {

std::optional<std::uint32_t> color_of_side(const std::string& name) {
    // The pure two are garish side by side.
    if (name == "red") return warm_color(0);
    if (name == "blue") return cool_color(0);
    return named_color(name);
}

}  // namespace

void read_looks(const Settings& settings, std::vector<Species>& all) {
    std::vector<bool> is_warm;
    for (Species& species : all) {
        const bool hunts = species.hunts;
        const auto is_earlier_and_cool = [&](std::size_t other) {
            return other < is_warm.size() && !is_warm[other];
        };
        const bool warm = hunts || std::any_of(species.enemies.begin(), species.enemies.end(),
                                               is_earlier_and_cool);
        const std::size_t earlier = std::count(is_warm.begin(), is_warm.end(), warm);
        is_warm.push_back(warm);
        species.color = warm ? warm_color(earlier) : cool_color(earlier);
        species.figure = species.motion.is_free != 0 ? Glyph::marker : Glyph::fish;
        if (const Value& figure = settings.get(species.path("figure")); !figure.is_none())
            species.figure = glyph_named(figure.text());
        // A side called "red" is red, but a fish called "salmon" need not be pink.
        if (species.figure == Glyph::marker)
            species.color = color_of_side(species.name).value_or(species.color);

        species.body_length = hunts ? 5 : 1.6;
        if (species.radius > 0) species.body_length = 2 * species.radius;
        if (const Value& length = settings.get(species.path("body_length")); !length.is_none())
            species.body_length = length.number();
        // A yardstick must follow no rule, or a sweep of that rule would measure the yardstick.
        const Value& distance = settings.get(species.path("group_distance"));
        species.group_distance = distance.is_none() ? 4 * species.body_length : distance.number();
        try {
            if (const Value& color = settings.get(species.path("color")); !color.is_none())
                species.color = parse_color(color.text());
        } catch (const InputError& error) {
            settings.refuse(species.path("color"), error.what());
        }
    }
}

}  // namespace throng
