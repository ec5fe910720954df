#pragma once

#include <vector>
#include "throng/agents/engine.h"
#include "throng/agents/rules/rule.h"
#include "throng/simulation/explanation.h"

namespace throng {

/// A zone for each of a rule's parameters that is a distance above 0, under the parameter's name.
/// `own_values` are the agent's, in the order of its species' variations.
std::vector<Explanation::Zone> zones_of(const Settings& settings, const Species& species,
                                        const Rule& rule, const std::vector<double>& own_values);

/// Gives `pull` the neighbors that a rule uses for the one agent of `steering`.
void list_neighbors(const Engine& engine, const Rule& rule, const Senses& senses,
                    const Steering& steering, Explanation::Pull& pull);

/// Those that the neighbor loop hands to a rule, for the one agent of `steering`, on the host.
std::vector<MetNeighbor> record_neighbors(const Steering& steering, const Senses& senses);

}  // namespace throng
