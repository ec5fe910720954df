#pragma once

#include <fmt/core.h>

#include "support/scenes.h"

namespace throng::test {

/// A species `a` that stands still and has the states q and r, in a world of 100 by 100. The script
/// starts in line 7.
inline Settings scripted(const std::string& script, const Changes& changes = {},
                         const std::string& more = "") {
    return scene(fmt::format("world.size = [100, 100]\n[species.a]\ncount = 1\n"
                             "speed = 0\nstate = {{ q = 0, r = 0 }}\nscript = '''\n{}'''\n"
                             "randomness = 0\n{}",
                             script, more),
                 changes);
}

/// By rising id.
inline std::vector<float> state_of(const Simulation& simulation, const std::string& name,
                                   std::size_t species = 0) {
    const Frame frame = simulation.frame();
    for (const OwnValues& own : frame.species.at(species).own_values)
        if (own.name == name) return own.values;
    throw std::out_of_range("no state " + name);
}

/// The q of each agent after one step.
inline std::vector<float> q_after(const std::string& script,
                                  const std::vector<Point>& points = {{50, 50}},
                                  const Changes& changes = {}) {
    return state_of(run(*start_at(scripted(script, changes), {{"a", points}}), 1), "q");
}

}  // namespace throng::test
