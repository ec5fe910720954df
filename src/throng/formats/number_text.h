#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

/// A number as a person or a spreadsheet writes it: 1.5, 1,5, +2e3, 1.234,5 or 1 234.5.
struct WrittenNumber {
    double value = 0;
    char decimal_mark = 0;   ///< '.', ',' or 0 for none
    char group_mark = 0;     ///< '.', ',' or 0 for none or spaces
    bool ambiguous = false;  ///< 1,234 or 1.234: `value` takes the mark as decimal
};

/// Empty unless all of `text` is a finite number.
std::optional<WrittenNumber> read_number(std::string_view text);

/// Empty unless all of `text` is a number in decimal digits that `Whole` can hold.
template <class Whole>
std::optional<Whole> read_whole(std::string_view text) {
    Whole whole = 0;
    const char* first = text.data();  // NOLINT(*-stringview-data-usage): its end is given too
    const auto [end, error] = std::from_chars(first, first + text.size(), whole);
    if (error != std::errc() || end != first + text.size()) return std::nullopt;
    return whole;
}

/// For the value of a flag, in which only a point marks decimals. Empty unless it is finite.
std::optional<double> read_plain_number(const std::string& text);

/// A stored float of 16 or 24 bits. An infinity is NaN.
double short_float(std::uint64_t word, unsigned exponent_bits, unsigned fraction_bits);

/// Whether `text` stands for a missing value: nothing, NaN, inf, NA, null and their like.
bool is_gap(std::string_view text);

}  // namespace throng
