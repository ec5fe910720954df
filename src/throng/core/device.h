#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "throng/core/execution.h"
#include "throng/core/key_sort.h"
#include "throng/core/portable.h"
#include "throng/core/workers.h"

namespace throng {

/// Where arrays live and kernels run. This class is the processor; a GPU overrides it.
class Device {
public:
    /// `execution` must be resolved().
    explicit Device(const ExecutionOptions& execution);
    virtual ~Device() = default;

    /// Whether ordinary code may read the device's memory.
    virtual bool is_host() const { return true; }

    /// Zeroed, and aligned for any vector.
    virtual void* allocate(std::size_t bytes);
    virtual void release(void* memory) noexcept;

    /// Either side may be on this device or on the host.
    virtual void copy(void* to, const void* from, std::size_t bytes);
    virtual void fill(Word* to, std::size_t count, Word value);

    /// Returns how many keys were kept.
    virtual Word sort_keys(const KeySort& job) { return counting_sort_.run(workers_, job); }

    /// Returns once all kernels launched so far have ended.
    virtual void finish() {}

    const Workers& workers() const { return workers_; }
    std::uint64_t memory_bytes() const { return memory_bytes_; }

    /// Highway's bit for the SIMD target.
    std::int64_t simd_target() const { return simd_target_; }

private:
    Workers workers_;
    std::int64_t simd_target_;
    std::uint64_t memory_bytes_;
    CountingSort counting_sort_;
};

/// The GPU that `execution` asks for, or null if it asks for none. Throws InputError if there is
/// none.
std::unique_ptr<Device> open_gpu(const ExecutionOptions& execution);

}  // namespace throng
