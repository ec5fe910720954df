#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "throng/simulation/scenery.h"

namespace throng::dis {

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Whole>
void put(std::string& bytes, Whole whole) {
    std::array<char, sizeof(Whole)> parts{};
    for (std::size_t i = 0; i < parts.size(); ++i)
        parts[parts.size() - 1 - i] = static_cast<char>(std::uint64_t{whole} >> (8 * i));
    bytes.append(parts.data(), parts.size());
}

template <class Real>
void put_vector(std::string& bytes, const Point& vector) {
    for (const double part : vector)
        put(bytes, std::bit_cast<BitsOf<Real>>(static_cast<Real>(part)));
}

/// Reads fields in turn. Past the end it gives zeros, and remembers that.
class WireReader {
public:
    explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

    template <class Whole>
    Whole get() {
        const std::size_t first = at_;
        skip(sizeof(Whole));
        std::uint64_t whole = 0;
        for (std::size_t i = first; i < at_ && !ran_out(); ++i)
            whole = whole << 8U | static_cast<unsigned char>(bytes_[i]);
        return static_cast<Whole>(whole);
    }

    template <class Real>
    double real() {
        const Real value = std::bit_cast<Real>(get<BitsOf<Real>>());
        all_finite_ = all_finite_ && std::isfinite(value);
        return value;
    }

    template <class Real>
    Point vector() {
        return {real<Real>(), real<Real>(), real<Real>()};
    }

    void skip(std::size_t count) { at_ += count; }

    bool ran_out() const { return at_ > bytes_.size(); }
    bool all_finite() const { return all_finite_; }

private:
    std::string_view bytes_;
    std::size_t at_ = 0;
    bool all_finite_ = true;
};

}  // namespace throng::dis
