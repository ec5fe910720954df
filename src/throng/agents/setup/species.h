#pragma once

#include "throng/agents/setup/model.h"

namespace throng {

/// Fills in one species' sides, motion, morale, rules and state. All species must have their
/// names. Throws InputError.
void read_species(const Settings& settings, const SiteFiles& files, Model& model,
                  std::size_t index);

/// Whether a gateway, such as one to a network, has declared the key `source`, and the species has
/// one other than "local".
bool is_driven(const Settings& settings, const std::string& species);

/// How long a vector may be that joins those of the species' rules; infinite unless it moves
/// freely.
double room_in_wish(const Settings& settings, const World& world, const Species& species);

}  // namespace throng
