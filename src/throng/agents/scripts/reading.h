#pragma once

// From a scenario's scripts, states, patches and metrics to the model's. All throw InputError.

#include "throng/agents/setup/model.h"

namespace throng {

/// `[patches.NAME]`, `[metrics]`, `[rules.NAME]` and a species' `state`.
std::vector<Section> script_sections();

/// Replaces each `script_file` by a `script` with its text.
void read_script_files(Settings& settings, Inputs& inputs);

/// Parses a species' scripts, before its rules are bound: what they set must differ by agent.
void parse_scripts(const Settings& settings, Species& species);

/// Declares a species' state, and its values for the parameters of its scripted rules.
void declare_scripted(const RuleSource& source, Species& species);

/// Once all species are read: the patches, every script's program and what it needs, the metrics.
void compile_scripts(const Settings& settings, Model& model);

/// The first path that a GPU cannot run; empty if there is none.
std::string first_script_path(const Settings& settings);

}  // namespace throng
