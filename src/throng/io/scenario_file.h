#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "throng/scenario/advance.h"

namespace throng {

struct ScenarioSource {
    std::string name;  ///< as the user gave it
    std::string bytes;
    std::string folder;  ///< where its relative paths start; empty for the working folder
};

/// The file of that name or, where there is none, the built-in scenario. Throws InputError.
ScenarioSource find_scenario(const std::string& name);

/// With the files that it includes. Throws InputError.
Settings parse_scenario(const ScenarioSource& source);

Settings read_scenario(const std::string& name);

/// The log of edits in a file, or in the edits.toml of a folder. Throws InputError.
EditLog read_edit_log(const std::string& name);

/// Checks the settings, reads the files that they name, and returns the simulation at step 0.
/// Warnings for the user are added to `notes`. Throws InputError.
std::unique_ptr<ScenarioRun> start_simulation(const Settings& settings,
                                              const ExecutionOptions& execution,
                                              std::vector<std::string>& notes);

/// The run that a checkpoint holds. It reads no other file. Throws InputError.
Run load_checkpoint(const std::filesystem::path& path, const ExecutionOptions& execution);

}  // namespace throng
