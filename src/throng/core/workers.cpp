#include "throng/core/workers.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "throng/core/execution.h"

namespace throng {

int core_count() {
    return tbb::info::default_concurrency();
}

struct Workers::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

Workers::Workers(int threads) : threads_(threads) {
    if (threads > core_count()) {
        // Without this, oneTBB runs no more threads than there are cores.
        static const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism,
                                                   max_threads);
    }
    if (threads > 1) arena_ = std::make_unique<Arena>(threads);
}

Workers::~Workers() = default;

void Workers::share(std::size_t count, std::size_t grain, const void* work, Call call) const {
    using Range = tbb::blocked_range<std::size_t>;
    arena_->execute([&] {
        tbb::parallel_for(Range(0, (count + grain - 1) / grain), [&](const Range& grains) {
            call(work, grains.begin() * grain, std::min(count, grains.end() * grain));
        });
    });
}

}  // namespace throng
