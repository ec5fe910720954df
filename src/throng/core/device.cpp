#include "throng/core/device.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "throng/core/error.h"
#include "throng/core/simd_targets.h"

namespace throng {
namespace {

constexpr std::align_val_t alignment{64};

}  // namespace

Device::Device(const ExecutionOptions& execution)
    : workers_(execution.threads),
      simd_target_(simd_target_bit(execution.simd)),
      memory_bytes_(execution.memory_bytes) {}

void* Device::allocate(std::size_t bytes) {
    return std::memset(::operator new(bytes, alignment), 0, bytes);
}

void Device::release(void* memory) noexcept {
    ::operator delete(memory, alignment);
}

void Device::copy(void* to, const void* from, std::size_t bytes) {
    if (bytes > 0) std::memcpy(to, from, bytes);
}

void Device::fill(Word* to, std::size_t count, Word value) {
    std::fill_n(to, count, value);
}

#ifndef THRONG_CUDA
std::unique_ptr<Device> open_gpu(const ExecutionOptions& execution) {
    if (execution.device == "cpu") return nullptr;
    throw InputError(
        "this throng was built without CUDA; `./dev build cuda` makes one that has it");
}
#endif

}  // namespace throng
