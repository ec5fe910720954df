#include "throng/core/simd_targets.h"

#include <hwy/targets.h>

#include <utility>
#include <vector>

#include "throng/core/execution.h"

namespace throng {
namespace {

using Targets = std::vector<std::pair<std::string, std::int64_t>>;

Targets find_targets() {
    const Targets named = {
        {"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4},
        {"neon", HWY_NEON},   {"wasm", HWY_WASM},
    };
    Targets usable;
    for (const auto& target : named)
        if ((hwy::SupportedTargets() & HWY_TARGETS & target.second) != 0) usable.push_back(target);
    usable.emplace_back("scalar", HWY_BASELINE_SCALAR);
    return usable;
}

/// Asking the processor is slow in a virtual machine, where it would show in a sweep of short runs.
const Targets& usable_targets() {
    static const Targets targets = find_targets();
    return targets;
}

}  // namespace

std::vector<std::string> simd_targets() {
    std::vector<std::string> names;
    for (const auto& [name, bit] : usable_targets()) names.push_back(name);
    return names;
}

std::int64_t simd_target_bit(const std::string& name) {
    for (const auto& target : usable_targets())
        if (target.first == name) return target.second;
    return HWY_BASELINE_SCALAR;
}

}  // namespace throng
