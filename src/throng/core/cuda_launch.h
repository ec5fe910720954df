#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "throng/core/portable.h"

namespace throng::on_gpu {

inline constexpr Word block_threads = 128;

inline void check(cudaError_t status) {
    if (status != cudaSuccess)
        throw std::runtime_error(std::string("the GPU failed: ") + cudaGetErrorString(status));
}

__device__ inline Word thread_index() {
    return blockIdx.x * block_threads + threadIdx.x;
}

/// Queues a kernel on at least `count` threads.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), std::size_t count, const Arguments&... arguments) {
    if (count == 0) return;
    kernel<<<(count + block_threads - 1) / block_threads, block_threads>>>(arguments...);
    check(cudaGetLastError());
}

}  // namespace throng::on_gpu
