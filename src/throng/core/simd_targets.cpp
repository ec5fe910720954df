#include "throng/core/simd_targets.h"

#include <hwy/targets.h>

#include <utility>
#include <vector>

#include "throng/core/machine.h"

namespace throng {
namespace {

std::vector<std::pair<std::string, std::int64_t>> usable_targets() {
    const std::vector<std::pair<std::string, std::int64_t>> named = {
        {"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4},
        {"neon", HWY_NEON},   {"wasm", HWY_WASM},
    };
    std::vector<std::pair<std::string, std::int64_t>> usable;
    for (const auto& target : named)
        if ((hwy::SupportedTargets() & HWY_TARGETS & target.second) != 0) usable.push_back(target);
    usable.emplace_back("scalar", HWY_BASELINE_SCALAR);
    return usable;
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
