#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "throng/core/device.h"

namespace throng {

/// An array in a device's memory. The device must outlive it.
template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    /// Elements past the end that the widest vector may read and write.
    static constexpr std::size_t padding = 16;

    explicit Buffer(Device& device, std::size_t size = 0) : device_(&device) { resize(size); }
    Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
        device.copy(data_, values.data(), size_ * sizeof(T));
    }
    Buffer(Device& device, const Buffer& other) : Buffer(device, other.size_) {
        Device& carrier = device.is_host() ? *other.device_ : device;
        carrier.copy(data_, other.data_, size_ * sizeof(T));
    }
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() {
        if (data_) device_->release(data_);
    }

    /// Keeps the elements that fit. New ones hold zeros or earlier values. Never frees memory.
    void resize(std::size_t size) {
        if (!data_ || size > capacity_) {
            Buffer larger;
            larger.device_ = device_;
            larger.capacity_ = size;
            larger.data_ = static_cast<T*>(device_->allocate((size + padding) * sizeof(T)));
            device_->copy(larger.data_, data_, size_ * sizeof(T));
            swap(larger);
        }
        size_ = size;
    }

    void swap(Buffer& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    std::size_t size() const { return size_; }
    T* data() { return data_; }
    const T* data() const { return data_; }

    // Only for a buffer on the host.
    T& operator[](std::size_t index) { return data_[index]; }
    const T& operator[](std::size_t index) const { return data_[index]; }

private:
    Buffer() = default;

    Device* device_ = nullptr;
    T* data_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

using Column = Buffer<Word>;

}  // namespace throng
