#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng {

class Board;

/// What an agent is drawn as: a swimmer in water, a token on the ground, or a flier in the sky.
enum class Glyph { fish, marker, bird };

/// As scenarios and tracks spell it.
constexpr std::string_view name_of(Glyph figure) {
    if (figure == Glyph::bird) return "bird";
    return figure == Glyph::marker ? "marker" : "fish";
}

/// A name that is unknown is a fish.
constexpr Glyph glyph_named(std::string_view name) {
    if (name == name_of(Glyph::bird)) return Glyph::bird;
    return name == name_of(Glyph::marker) ? Glyph::marker : Glyph::fish;
}

/// A parameter that differs by agent, or a state that its rule shows.
struct OwnValues {
    std::string name;  ///< its path within the species: "speed", "morale.switch"
    std::string unit;
    std::vector<float> values;  ///< one for each agent

    bool operator==(const OwnValues&) const = default;
};

/// The living agents of one species, by rising id.
struct SpeciesFrame {
    std::string name;
    std::uint32_t color = 0;  ///< 0xRRGGBB
    double body_length = 1;   ///< world units, for drawing only
    std::uint64_t dead = 0;
    std::vector<std::uint32_t> ids;
    std::vector<double> positions;  ///< agents × dimensions, world units
    std::vector<float> headings;    ///< agents × dimensions, unit vectors
    std::vector<float> boldness;    ///< 0 (timid) to 1 (bold); empty without morale
    Glyph figure = Glyph::fish;
    std::vector<OwnValues> own_values;  ///< by name
    std::vector<float> speeds;  ///< the length of each one's last move; empty if it is not known
    bool hunts = false;
    /// Where its dead lie, from the earliest, if it can be shot: dead × dimensions, world units.
    std::vector<double> fallen;
};

/// What one agent did to another in the last step.
struct Shot {
    enum class Outcome : std::uint8_t {
        miss,
        hit,
        kill,  ///< of a driven agent, by a catch or a script; `shooter` repeats the target
    };
    struct Party {
        std::uint32_t species = 0;  ///< among the frame's
        std::uint32_t id = 0;
        Point position{};  ///< as the step began

        bool operator==(const Party&) const = default;
    };

    Party shooter;
    Party target;  ///< reached by the shortest way, so it may lie beyond a wrapped world's edge
    Outcome outcome = Outcome::miss;

    bool operator==(const Shot&) const = default;
};

/// All that there is to draw or record at one step.
struct Frame {
    std::string title;
    std::int64_t step = 0;
    double meters_per_unit = 1;
    double seconds_per_step = 1;
    Scenery scenery;
    std::vector<SpeciesFrame> species;  ///< by name
    /// Where the species hold cells and have no agents; else null. The type is in board.h.
    std::shared_ptr<const Board> board;
    /// By shooter, and then by target. An agent fires once a step at most. Area fire is listed for
    /// each agent that it hits, each driven one that it misses, and one other.
    std::vector<Shot> shots;
};

}  // namespace throng
