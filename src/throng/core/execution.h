#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace throng {

/// What a simulation may use. No choice here changes its results.
struct ExecutionOptions {
    int threads = 0;             ///< 0 for every core; may exceed the cores, up to max_threads
    std::string simd;            ///< one of simd_targets(); empty for the best
    std::string device = "cpu";  ///< "cpu" or "cuda"
    std::uint64_t memory_bytes = std::numeric_limits<std::uint64_t>::max();
};

inline constexpr int max_threads = 1024;

/// The SIMD targets that this build has and this processor runs: the best first, "scalar" last.
std::vector<std::string> simd_targets();

/// The cores that this process may use.
int core_count();

/// `execution` with its threads and SIMD target filled in. Throws InputError for what cannot be
/// had.
ExecutionOptions resolved(ExecutionOptions execution);

}  // namespace throng
