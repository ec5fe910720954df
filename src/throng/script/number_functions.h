#pragma once

// The language's operations on numbers, in 64 bits and with the same bits everywhere.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::script {

/// Of as many of its arguments as it takes. Throws InputError where it has no value.
using Operation = double (*)(double, double, double);

struct NumberFunction {
    static constexpr std::size_t two_or_more = 0;

    std::string_view name;
    std::size_t arguments;
    Operation operation;
};

const std::vector<NumberFunction>& number_functions();

/// Null if there is none of that name.
const NumberFunction* number_function(std::string_view name);

/// Of the sign of an arithmetic operation or a comparison.
Operation operation_of(std::string_view sign);

/// `pi`, `True` and `False`, unless the user has declared those names.
std::optional<double> built_in_constant(std::string_view name);

}  // namespace throng::script
