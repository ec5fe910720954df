#pragma once

#include <optional>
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

/// Whether `text` stands for a missing value: nothing, NaN, inf, NA, null and their like.
bool is_gap(std::string_view text);

}  // namespace throng
