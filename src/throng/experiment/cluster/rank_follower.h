#pragma once

#include <cstdint>

#include "throng/experiment/cluster/ranks.h"

namespace throng {

/// The whole life of a rank other than 0: it performs the runs that it is given, touches no file
/// and prints nothing. `memory_bytes` is its node's. Returns the status that rank 0 ends with.
int follow_rank_0(Ranks& ranks, std::uint64_t memory_bytes);

}  // namespace throng
