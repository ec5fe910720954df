#pragma once

// Changes to a number that other threads may be changing too. Their order has no effect.

#include <cstdint>

#include "throng/core/portable.h"

namespace throng {

THRONG_ANYWHERE inline void add_to(std::uint64_t& total, std::uint64_t amount) {
#ifdef __CUDA_ARCH__
    atomicAdd(reinterpret_cast<unsigned long long*>(&total), amount);
#else
    __atomic_fetch_add(&total, amount, __ATOMIC_RELAXED);
#endif
}

THRONG_ANYWHERE inline void add_to(Word& sum, Word amount) {
#ifdef __CUDA_ARCH__
    atomicAdd(&sum, amount);
#else
    __atomic_fetch_add(&sum, amount, __ATOMIC_RELAXED);
#endif
}

THRONG_ANYWHERE inline void keep_least(Word& least, Word key) {
#ifdef __CUDA_ARCH__
    atomicMin(&least, key);
#else
    Word seen = __atomic_load_n(&least, __ATOMIC_RELAXED);
    while (key < seen && !__atomic_compare_exchange_n(&least, &seen, key, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
    }
#endif
}

}  // namespace throng
