#include "throng/core/execution.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {

ExecutionOptions resolved(ExecutionOptions execution) {
    if (execution.threads < 0 || execution.threads > max_threads) {
        throw InputError(fmt::format("threads is {}; give 1 to {}, or 0 for every core",
                                     execution.threads, max_threads));
    }
    if (execution.threads == 0) execution.threads = std::min(core_count(), max_threads);

    const std::vector<std::string> targets = simd_targets();
    if (execution.simd.empty()) execution.simd = targets.front();
    execution.simd = lowercase(execution.simd);
    if (std::find(targets.begin(), targets.end(), execution.simd) == targets.end()) {
        throw InputError(fmt::format("'{}' is no SIMD target of this processor; it runs {}",
                                     execution.simd, join_words(targets, "and")));
    }
    if (execution.device != "cpu" && execution.device != "cuda")
        throw InputError(fmt::format("'{}' is no device; expected cpu or cuda", execution.device));
    return execution;
}

}  // namespace throng
