#pragma once

// What the names in a script stand for.

#include "throng/agents/setup/model.h"

namespace throng {

/// Of all scripts: the world, its species and patches, [vars], `step` and `dt`.
script::Context world_context(const Settings& settings, const Model& model);

/// That, with `self`.
script::Context species_context(const Settings& settings, const Model& model, std::size_t index,
                                script::Context context);

/// That, with the parameters of one of the species' scripted rules as bare names.
script::Context rule_context(const std::string& rule, script::Context context);

/// For a patch's `start` and `update`, where x, y and each patch are numbers of the cell.
script::Context cell_context(const Patch& patch, bool has_patches, script::Context context);

/// A metric's inputs are `step` and the other metrics that its expression names.
script::Context metric_context(const Settings& settings, const Script& metric,
                               script::Context context);

}  // namespace throng
