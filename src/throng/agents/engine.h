#pragma once

#include <memory>
#include <optional>

#include "throng/agents/setup/environment.h"
#include "throng/agents/setup/newcomers.h"
#include "throng/agents/step/state.h"
#include "throng/core/execution.h"

namespace throng {

/// The parts of one running simulation of agents. Internal: front ends see only Simulation.
struct Engine {
    /// A world with its obstacles, and no agents yet.
    Engine(Settings given, EnvironmentFiles given_files, const ExecutionOptions& wanted,
           const RuleCatalog& rules);

    Device& device() const { return gpu ? *gpu : *host; }

    /// In any order.
    OnHost agents(std::size_t species) const {
        return {*host, device(), state.populations[species].agents};
    }
    /// With a valid grid, and in an order that is the same on every device and after a resume.
    /// Columns after the first `needed` may be left out.
    OnHost sorted_agents(std::size_t species, std::optional<std::size_t> needed = {}) const;

    Newcomers newcomers(std::size_t species) const {
        return {*host, settings, model, environment.obstacles(), species, state.step};
    }

    ExecutionOptions execution;
    std::unique_ptr<Device> host;
    std::unique_ptr<Device> gpu;  ///< null on the processor
    Settings settings;
    EnvironmentFiles files;
    Model model;
    Environment environment;
    State state;
};

/// Throws InputError if `execution` asks for a GPU, and a species has a rule that runs on none.
void check_device(const Settings& settings, const ExecutionOptions& execution,
                  const RuleCatalog& rules);

/// At the peak, which is while a frame is held.
double bytes_an_agent(const Model& model, std::size_t species);

/// Those of the fields and the patches.
double bytes_beside_agents(const Model& model);

/// Throws InputError, naming the grid or the largest count, unless so many agents of each species
/// fit the engine's limits and the machine's memory.
void check_room(const Settings& settings, const Model& model, const ExecutionOptions& execution,
                const std::vector<double>& counts);

/// The slots of `agents`, in the order of their ids, which are below `id_limit`.
std::vector<Word> slots_by_id(const SortedPoints& agents, Word id_limit);

}  // namespace throng
