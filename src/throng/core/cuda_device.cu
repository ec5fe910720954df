#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <string>

#include "throng/core/buffer.h"
#include "throng/core/cuda_launch.h"
#include "throng/core/error.h"

namespace throng {
namespace on_gpu {
namespace {

__global__ void fill_words(Word* to, std::size_t count, Word value) {
    if (thread_index() < count) to[thread_index()] = value;
}

__global__ void number_words(Word* to, Word count) {
    if (thread_index() < count) to[thread_index()] = thread_index();
}

/// Each bin starts at the first sorted key that is not below it.
__global__ void find_starts(const Word* sorted, Word count, Word bins, Word* starts) {
    const Word bin = thread_index();
    if (bin > bins) return;
    Word low = 0;
    for (Word high = count; low < high;) {
        const Word middle = (low + high) / 2;
        if (sorted[middle] < bin) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    starts[bin] = low;
}

class Gpu final : public Device {
public:
    using Device::Device;

    bool is_host() const override { return false; }

    void* allocate(std::size_t bytes) override {
        void* memory = nullptr;
        const cudaError_t status = cudaMalloc(&memory, bytes);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            throw InputError("the GPU's memory is full; lower the counts, or use --device cpu");
        }
        check(status);
        check(cudaMemset(memory, 0, bytes));
        return memory;
    }

    void release(void* memory) noexcept override { cudaFree(memory); }

    void copy(void* to, const void* from, std::size_t bytes) override {
        if (bytes > 0) check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    }

    void fill(Word* to, std::size_t count, Word value) override {
        launch(fill_words, count, to, count, value);
    }

    Word sort_keys(const KeySort& job) override {
        if (job.count > indexes_.size()) {
            sorted_.resize(job.count);
            indexes_.resize(job.count);
            launch(number_words, job.count, indexes_.data(), job.count);
        }
        // A radix sort is stable. Called with no workspace, it only tells how much it needs.
        std::size_t bytes = 0;
        const auto sort = [&](void* workspace) {
            check(cub::DeviceRadixSort::SortPairs(workspace, bytes, job.keys, sorted_.data(),
                                                  indexes_.data(), job.order, job.count, 0,
                                                  static_cast<int>(std::bit_width(job.bins))));
        };
        sort(nullptr);
        workspace_.resize(bytes);
        sort(workspace_.data());
        launch(find_starts, std::size_t{job.bins} + 1, sorted_.data(), job.count, job.bins,
               job.starts);

        Word kept = job.count;
        if (job.may_drop) copy(&kept, job.starts + job.bins, sizeof kept);
        return kept;
    }

    void finish() override { check(cudaDeviceSynchronize()); }

private:
    Column sorted_{*this};
    Column indexes_{*this};
    Buffer<char> workspace_{*this};
};

}  // namespace
}  // namespace on_gpu

std::unique_ptr<Device> open_gpu(const ExecutionOptions& execution) {
    if (execution.device == "cpu") return nullptr;
    if (const cudaError_t status = cudaFree(nullptr); status != cudaSuccess) {
        throw InputError(std::string("no NVIDIA GPU can be used here (") +
                         cudaGetErrorString(status) + "); use --device cpu");
    }
    return std::make_unique<on_gpu::Gpu>(execution);
}

}  // namespace throng
