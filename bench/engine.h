#pragma once

#include <filesystem>
#include <memory>

#include "race.h"
#include "throng/simulation/simulation.h"

namespace throng::bench {

std::shared_ptr<Simulation> start(const Settings& settings, const ExecutionOptions& execution);

Runner engine(const std::string& name, const Settings& settings, const ExecutionOptions& execution);

int steps_of(const Settings& settings);

/// A path in the temporary folder that is this process's own.
std::filesystem::path scratch_path();

/// Races the GPU against every core, and checks that both reach one hash. Without a GPU, says so.
void race_on_gpu(const std::string& title, const Settings& settings, const std::string& target);

}  // namespace throng::bench
