#pragma once

#include "throng/space/sorted_points.h"

namespace throng {

/// The sets of agents that are linked by distances below `distance`; a lone agent is one too.
/// `agents` are sorted, and lie on the host.
Word count_groups(Device& host, const World& world, const SortedPoints& agents, double distance);

}  // namespace throng
