// A script is compiled, run and explained among a few agents, with all that it could name.

#include <algorithm>
#include <cmath>

#include "targets.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"
#include "throng/simulation/explanation.h"

namespace throng::fuzz {
namespace {

constexpr std::string_view cast = R"(
vars.rate = 0.5
[species.a]
count = 3
enemies = ["b"]
state = { q = { low = -2, high = 2 }, r = 0 }
school = {}
morale = {}
[species.b]
count = 2
state.q = 1
)";

/// A first line of "#walls" or "#space" chooses another world.
const Settings& stage_for(std::string_view script) {
    const auto stage = [](const std::string& world, bool is_flat) {
        const std::string ground =
            "obstacles = { discs = [[5, 5, 2]], block_sight = true }\npatches.grass.cell = 7\n";
        return parse_scenario(world + (is_flat ? ground : "") + std::string(cast), "scene");
    };
    static const Settings torus = stage("world.size = [30, 21]\n", true);
    static const Settings tank = stage("world = { size = [30, 21], edges = 'walls' }\n", true);
    static const Settings space = stage("world.size = [30, 21, 24]\n", false);
    if (script.starts_with("#walls")) return tank;
    return script.starts_with("#space") ? space : torus;
}

/// Whether so few live that a step is quick, however its loops nest.
bool check_agents(const Simulation& simulation) {
    const auto are_finite = [](const std::vector<float>& values) {
        return std::all_of(values.begin(), values.end(), [](float x) { return std::isfinite(x); });
    };
    std::size_t count = 0;
    for (const SpeciesFrame& species : simulation.frame().species) {
        count += species.ids.size();
        require(are_finite(species.headings), "headings are finite");
        for (const OwnValues& own : species.own_values)
            require(are_finite(own.values), "what is stored is finite");
    }
    return count <= 8;
}

void play(Settings settings, const std::string& path, std::string_view text) {
    settings.set(path, std::string(text), "in:1:1");
    std::vector<std::string> notes;
    LoadedInputs inputs({}, notes);
    const auto played =
        ScenarioRun::start(settings, inputs, {.threads = 1, .memory_bytes = 4'000'000});
    for (int step = 0; step < 2 && check_agents(*played); ++step) {
        try {
            played->explain("a", 1);
        } catch (const InputError& error) {
            throw std::logic_error(std::string("what runs is not explained: ") + error.what());
        }
        try {
            played->step();
        } catch (const InputError&) {
            check_agents(*played);
            throw;
        }
    }
    played->metrics();
}

}  // namespace

void read_script(std::string_view bytes) {
    const char* path = "species.a.script";
    if (bytes.starts_with("#metric")) path = "metrics.m";
    if (bytes.starts_with("#update")) path = "patches.grass.update";
    play(stage_for(bytes), path, bytes);
}

}  // namespace throng::fuzz
