#pragma once

// What a script means, told the plain way: one agent at a time walks the syntax tree, and finds its
// neighbors among all others. It shares only the parser with the compiler. Agents stand still, and
// the script must be one that compiles.

#include <array>
#include <map>
#include <string>
#include <vector>

#include "throng/script/syntax.h"

namespace throng::test::plain {

using Triple = std::array<double, 3>;

struct Agent {
    std::string species;
    std::uint32_t id = 0;
    Triple position{};
    Triple heading{1, 0, 0};
    std::map<std::string, double> state;
    double caught = 0;
};

struct World {
    int dimensions = 2;
    double side = 16;
    bool wraps = true;
    int step = 0;
    std::vector<Agent> agents;  ///< by species, and then by id
    std::map<std::string, std::uint32_t> next_ids;
    std::map<std::string, script::Node> scripts;  ///< by species
};

/// A number grew beyond those of which floats hold sums exactly, or the work beyond a quick test's.
struct TooLarge {};

/// Throws TooLarge.
void take_step(World& world, std::size_t most_work);

}  // namespace throng::test::plain
