// What oneTBB and Highway's compiled part give the native build, for one thread and one target.

#include <hwy/targets.h>

#include "throng/core/execution.h"
#include "throng/core/workers.h"

std::int64_t hwy::SupportedTargets() {
    return HWY_STATIC_TARGET;
}

namespace throng {

int core_count() {
    return 1;
}

struct Workers::Arena {};

Workers::Workers(int threads) : threads_(threads) {}

Workers::~Workers() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): its native twin cannot be
void Workers::share(std::size_t count, std::size_t /*grain*/, const void* work, Call call) const {
    call(work, 0, count);
}

}  // namespace throng
