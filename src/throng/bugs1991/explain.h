#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/simulation/explanation.h"

namespace throng::bugs1991 {

/// The fields reach everywhere, so there are no zones or neighbors. One about to die has no pulls.
std::optional<Explanation> explain_bug(const Battle& battle, const std::string& species,
                                       std::uint32_t id);

}  // namespace throng::bugs1991
