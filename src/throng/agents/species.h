#pragma once

#include "throng/agents/model.h"

namespace throng {

/// Fills in one species' sides, motion, morale, rules and traits. All species must have their
/// names. Throws InputError.
void read_species(const Settings& settings, const SiteFiles& files, Model& model,
                  std::size_t index);

}  // namespace throng
