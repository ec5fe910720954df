#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// Bytes that can be read at any place.
struct StoredBytes {
    std::uint64_t size = 0;
    /// Asked only for what lies within `size`.
    std::function<void(std::uint64_t offset, std::size_t count, char* into)> read;
};

/// `bytes` must outlive the result.
StoredBytes stored(std::string_view bytes);

inline constexpr std::string_view npy_signature = "\x93NUMPY";

/// An array of real numbers in NumPy's .npy format, which is read a piece at a time.
class NpyArray {
public:
    /// Throws InputError unless the bytes hold all that the header promises. A pickle is refused
    /// unread.
    NpyArray(StoredBytes bytes, const std::string& name);

    const std::vector<std::uint64_t>& shape() const { return shape_; }
    /// "300 × 100 × 2"
    std::string shape_text() const;
    std::uint64_t size() const { return size_; }
    /// Whether the first axis varies fastest.
    bool is_fortran() const { return is_fortran_; }

    /// Values in the order in which they are stored; `first + count` is size() at most.
    void read(std::uint64_t first, std::size_t count, double* into) const;

private:
    void take_type(std::string_view type, const std::string& name);

    StoredBytes bytes_;
    std::uint64_t data_start_ = 0;
    std::vector<std::uint64_t> shape_;
    std::uint64_t size_ = 1;
    bool is_fortran_ = false;
    bool is_big_endian_ = false;
    char kind_ = 'f';
    std::size_t width_ = 8;  ///< bytes a value
};

}  // namespace throng
