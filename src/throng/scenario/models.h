#pragma once

#include <string>
#include <vector>

#include "throng/simulation/simulation.h"

namespace throng {

/// Every model. The first is that of a scenario that names none.
const std::vector<const ModelType*>& all_models();

/// Throws InputError, without an origin, if there is no model of that name.
const ModelType& find_model(const std::string& name);

/// The model whose schema the settings follow, once they are found complete. Throws InputError.
const ModelType& checked_model(const Settings& settings);

/// For a scenario of Life: the rule file that Golly needs to open its boards.
std::string golly_rule_for(const Settings& settings);

}  // namespace throng
