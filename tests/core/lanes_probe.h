#pragma once

#include "throng/core/device.h"
#include "throng/core/random.h"

namespace throng {

/// For each id, a draw, and what the kernels' own math makes of it.
struct ProbeJob {
    RandomKey random_key;
    Word id_count;
    Word* random;
    Word* cos;
    Word* sin;
    Word* log;
    Word* power;

    Word count() const { return id_count; }
    static int dimensions() { return 2; }
};

void probe_lanes(Device& device, const ProbeJob& job);

}  // namespace throng
