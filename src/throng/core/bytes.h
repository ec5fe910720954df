#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "throng/core/error.h"

namespace throng {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

/// Writes numbers, arrays and text to a sink, piece by piece, so that nothing is held twice.
class ByteWriter {
public:
    using Sink = std::function<void(std::string_view)>;
    explicit ByteWriter(Sink sink) : sink_(std::move(sink)) {}

    template <class T>
    void put_array(const T* values, std::size_t count) {
        static_assert(std::is_arithmetic_v<T>);
        if (count > 0) sink_({reinterpret_cast<const char*>(values), count * sizeof(T)});
    }
    template <class T>
    void put(T value) {
        put_array(&value, 1);
    }
    void put_text(std::string_view text) {
        put<std::uint64_t>(text.size());
        put_array(text.data(), text.size());
    }

private:
    Sink sink_;
};

/// Reads what a ByteWriter wrote. Reading past the end throws InputError.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <class T>
    void get_array(T* values, std::size_t count) {
        static_assert(std::is_arithmetic_v<T>);
        require(count, sizeof(T));
        rest_.copy(reinterpret_cast<char*>(values), count * sizeof(T));
        rest_.remove_prefix(count * sizeof(T));
    }
    template <class T>
    T get() {
        T value{};
        get_array(&value, 1);
        return value;
    }
    /// Reads a 64-bit count of items, and refuses one that the remaining bytes cannot hold.
    std::size_t get_count(std::size_t bytes_each) {
        const auto count = get<std::uint64_t>();
        require(count, bytes_each);
        return static_cast<std::size_t>(count);
    }
    std::string get_text() {
        std::string text(get_count(1), '\0');
        get_array(text.data(), text.size());
        return text;
    }
    std::size_t remaining() const { return rest_.size(); }

private:
    void require(std::uint64_t count, std::size_t bytes_each) const {
        if (count > rest_.size() / bytes_each) throw InputError("the data ends too early");
    }

    std::string_view rest_;
};

}  // namespace throng
