// Random scripts, run by the engine and by a plain interpreter.

#include <cstdlib>

#include "script/interpreter.h"
#include "script/random_script.h"
#include "script/scripted.h"
#include "throng/simulation/explanation.h"

namespace throng::test {
namespace {

/// One seed's scenario, and the same world for the interpreter.
struct Trial {
    explicit Trial(std::uint32_t seed) : random(seed) {
        const bool is_crowd = seed % 64 == 0;
        world.dimensions = random() % 3 == 0 ? 3 : 2;
        world.wraps = random() % 2 == 0;
        const bool is_flat = world.dimensions == 2;
        if (is_crowd) world.side = is_flat ? 64 : 32;
        toml = fmt::format("world.size = [{0}, {0}{1}]\nworld.edges = '{2}'\n", world.side,
                           is_flat ? "" : fmt::format(", {}", world.side),
                           world.wraps ? "wrap" : "walls");
        // So close that the shortest way between two is never in doubt where it matters.
        std::uint32_t extent = is_flat ? 8 : 5;
        if (is_crowd) extent = static_cast<std::uint32_t>(world.side - 1);
        add_species("a", is_crowd ? 560 : 1 + random() % 20, extent, true, is_crowd);
        add_species("b", 1 + random() % 8, extent, random() % 3 == 0, is_crowd);
        add_species("c", 1 + random() % 3, extent, false, is_crowd);
    }

    void add_species(const std::string& name, std::uint32_t count, std::uint32_t extent,
                     bool has_script, bool is_crowd) {
        toml += fmt::format(
            "[species.{0}]\nspeed = 0\nrandomness = 0\nstart.file = '{0}'\n"
            "state = {{ q.column = 'q', r = 0{1} }}\n",
            name, name == "b" ? ", w = 4" : "");
        if (has_script) {
            const std::string text = random_script(random, world.dimensions, is_crowd);
            toml += "script = '''\n" + text + "'''\n";
            world.scripts[name] = script::parse_script(text);
        }
        for (std::uint32_t id = 0; id < count; ++id) {
            plain::Agent agent{.species = name, .id = id, .heading = {}};
            for (int axis = 0; axis < world.dimensions; ++axis) {
                const auto along = static_cast<double>(1 + random() % extent);
                agent.position[axis] = world.wraps ? std::fmod(along + 12, world.side) : along;
            }
            const std::size_t axis = random() % world.dimensions;
            agent.heading[axis] = random() % 2 == 0 ? 1 : -1;
            agent.state = {{"q", static_cast<double>(random() % 9) - 2}, {"r", 0}};
            if (name == "b") agent.state["w"] = 4;
            inputs.rows[name].push_back({.id = id,
                                         .position = agent.position,
                                         .heading = agent.heading,
                                         .values = {agent.state["q"]}});
            world.agents.push_back(agent);
        }
        world.next_ids[name] = count;
    }

    std::mt19937 random;
    std::string toml;
    GivenInputs inputs;
    plain::World world;
};

std::string line_of(const plain::Agent& agent) {
    return fmt::format("{} {} at ({}, {}, {}) facing ({}, {}, {}), q = {}, r = {}", agent.species,
                       agent.id, agent.position[0], agent.position[1], agent.position[2],
                       agent.heading[0] + 0.0, agent.heading[1] + 0.0, agent.heading[2] + 0.0,
                       agent.state.at("q") + 0.0, agent.state.at("r") + 0.0);
}

/// Of the first agent in which they differ; empty if there is none.
std::string difference(const Simulation& simulation, const plain::World& world) {
    const Frame frame = simulation.frame();
    auto expected = world.agents.begin();
    for (std::size_t index = 0; index < frame.species.size(); ++index) {
        const SpeciesFrame& species = frame.species[index];
        for (std::size_t i = 0; i < species.ids.size(); ++i, ++expected) {
            plain::Agent agent{species.name, species.ids[i], position_of(frame, i, index),
                               heading_of(frame, i, index)};
            for (const OwnValues& own : species.own_values) agent.state[own.name] = own.values[i];
            const std::string wanted = expected == world.agents.end() ? "none" : line_of(*expected);
            if (line_of(agent) != wanted) return line_of(agent) + "\nin place of\n" + wanted;
        }
    }
    return expected == world.agents.end() ? "" : "it lacks " + line_of(*expected);
}

/// Whether the interpreter got through the first step.
bool compare_seed(std::uint32_t seed) {
    Trial trial(seed);
    const std::vector<std::string> targets = simd_targets();
    const std::string& simd = targets[trial.random() % targets.size()];
    std::string found;
    try {
        const auto simulation = start(scene(trial.toml), {1, simd}, trial.inputs);
        if (seed % 4 == 0) simulation->explain("a", 0);
        while (trial.world.step < 2 && found.empty()) {
            plain::take_step(trial.world, 300'000);
            found = difference(run(*simulation, 1), trial.world);
        }
    } catch (const plain::TooLarge&) {
        return trial.world.step > 0;
    } catch (const InputError& error) {
        found = error.what();
    }
    if (!found.empty()) {
        ADD_FAILURE() << fmt::format("seed {}, {}, after {} steps: {}\n{}", seed, simd,
                                     trial.world.step, found, trial.toml);
    }
    return true;
}

TEST(RandomScripts, DoWhatAPlainInterpreterDoes) {
    // THRONG_SCRIPT_SEEDS="FIRST COUNT" searches further.
    const char* given = std::getenv("THRONG_SCRIPT_SEEDS");  // NOLINT(concurrency-mt-unsafe)
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::istringstream(given ? given : "1 300") >> first >> count;
    std::uint32_t compared = 0;
    for (std::uint32_t seed = first; seed < first + count; ++seed)
        compared += compare_seed(seed) ? 1 : 0;
    RecordProperty("compared", static_cast<int>(compared));
    EXPECT_GE(compared, count * 9 / 10);
}

}  // namespace
}  // namespace throng::test
