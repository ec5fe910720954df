#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "throng/experiment/experiment.h"

namespace throng {

/// Which of the files that sweeps and ramps write the folder holds.
std::vector<std::string> experiment_files_in(const std::filesystem::path& folder);

/// Removes those, and no others. The caller must have claimed the folder.
void remove_experiment_files(const std::filesystem::path& folder);

/// Writes experiment.toml and scenario.toml, from which the experiment repeats.
void write_experiment_files(const std::filesystem::path& folder, const Experiment& experiment);

/// Throws InputError if the folder holds the results of a single run.
void require_no_run(const std::filesystem::path& folder);

/// Moves those files into a subfolder, where they last until their replacement is complete.
void set_experiment_aside(const std::filesystem::path& folder);
void remove_replaced_experiment(const std::filesystem::path& folder);

}  // namespace throng
