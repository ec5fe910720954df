#include "throng/formats/number_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string>

#include "throng/core/text.h"

namespace throng {
namespace {

bool all_digits(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

/// Whether `digits` could stand before the first thousands mark.
bool is_first_group(std::string_view digits) {
    return !digits.empty() && digits.size() <= 3 && digits[0] != '0' && all_digits(digits);
}

/// Takes a leading sign off `text`, and tells whether it was a minus.
bool take_minus(std::string_view& text) {
    for (const std::string_view sign : {"-", "\u2212", "+"}) {
        if (!text.starts_with(sign)) continue;
        text.remove_prefix(sign.size());
        return sign != "+";
    }
    return false;
}

std::optional<WrittenNumber> read_ungrouped(std::string_view text, char decimal_mark) {
    if (text.empty() || text[0] == '-') return std::nullopt;
    WrittenNumber number;
    const char* const end = text.data() + text.size();
    const auto result = fast_float::from_chars_advanced(
        &text.front(), end, number.value,
        fast_float::parse_options(fast_float::chars_format::general, decimal_mark));
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(number.value))
        return std::nullopt;
    if (const std::size_t mark = text.find(decimal_mark); mark != std::string_view::npos) {
        number.decimal_mark = decimal_mark;
        number.ambiguous = text.size() == mark + 4 && is_first_group(text.substr(0, mark)) &&
                           all_digits(text.substr(mark + 1));
    }
    return number;
}

std::optional<WrittenNumber> read_grouped(std::string_view text, std::string_view mark) {
    const std::size_t first = text.find(mark);
    if (first == std::string_view::npos || !is_first_group(text.substr(0, first)))
        return std::nullopt;
    std::string digits(text.substr(0, first));
    text.remove_prefix(first);
    while (text.starts_with(mark)) {
        const std::string_view group = text.substr(mark.size(), 3);
        if (group.size() != 3 || !all_digits(group)) return std::nullopt;
        digits += group;
        text.remove_prefix(mark.size() + 3);
    }
    if (!text.empty() && text[0] != '.' && text[0] != ',') return std::nullopt;
    auto number = read_ungrouped(digits.append(text), text.empty() ? '.' : text[0]);
    if (number && (mark == "." || mark == ",")) number->group_mark = mark[0];
    return number;
}

}  // namespace

std::optional<WrittenNumber> read_number(std::string_view text) {
    const bool negative = take_minus(text);
    auto number = read_ungrouped(text, '.');
    if (!number) number = read_ungrouped(text, ',');
    for (const char* mark : {",", ".", " ", "\u00a0", "\u202f", "'", "\u2019"})
        if (!number) number = read_grouped(text, mark);
    if (number && negative) number->value = -number->value;
    return number;
}

std::optional<double> read_plain_number(const std::string& text) {
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !std::isfinite(number)) return std::nullopt;
    return number;
}

double short_float(std::uint64_t word, unsigned exponent_bits, unsigned fraction_bits) {
    const int top = (1 << exponent_bits) - 1;
    const int exponent = static_cast<int>(word >> fraction_bits) & top;
    if (exponent == top) return NAN;
    const std::uint64_t one = std::uint64_t{1} << fraction_bits;
    const double size =
        std::ldexp(static_cast<double>((word & (one - 1)) + (exponent > 0 ? one : 0)),
                   std::max(exponent, 1) - top / 2 - static_cast<int>(fraction_bits));
    return (word >> (exponent_bits + fraction_bits)) != 0 ? -size : size;
}

bool is_gap(std::string_view text) {
    constexpr std::array<std::string_view, 10> gaps{"",    "nan",  "inf",  "infinity", "na",
                                                    "n/a", "#n/a", "<na>", "null",     "none"};
    take_minus(text);
    return std::find(gaps.begin(), gaps.end(), lowercase(text)) != gaps.end();
}

}  // namespace throng
