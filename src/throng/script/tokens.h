#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/script/syntax.h"

namespace throng::script {

/// Of a name, and of a text that is used as a value. The compiler copies them often.
inline constexpr std::size_t max_name_bytes = 200;

struct Token {
    enum class Kind { word, number, string, sign, newline, indent, dedent, end };

    Kind kind = Kind::end;
    Location at;
    std::string_view text;  ///< of a string, without its quotes
    double number = 0;
};

/// The last is the end. A formula has no lines, and so no indents. Throws Mistake.
std::vector<Token> tokens_of(std::string_view text, bool is_formula,
                             const std::vector<std::string>& subjects);

}  // namespace throng::script
