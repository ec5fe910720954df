#pragma once

#include <cstdint>

#include "throng/core/portable.h"

namespace throng {

/// Adds to a total that other threads may be adding to too.
THRONG_ANYWHERE inline void add_to_total(std::uint64_t& total, std::uint64_t amount) {
#ifdef __CUDA_ARCH__
    atomicAdd(reinterpret_cast<unsigned long long*>(&total), amount);
#else
    __atomic_fetch_add(&total, amount, __ATOMIC_RELAXED);
#endif
}

}  // namespace throng
