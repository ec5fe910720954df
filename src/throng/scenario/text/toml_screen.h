#pragma once

#include <cstddef>
#include <string_view>

namespace throng {

/// Throws TomlError for text that the TOML parser must not see: nesting that would overflow its
/// stack, and the few kinds of wrong text that toml++ 3.3 assumes away instead of refusing.
void screen_toml(std::string_view text);

[[noreturn]] void refuse_nesting(std::size_t line);

/// Throws TomlError with the line's text, the problem, and the cure if it is a common slip.
[[noreturn]] void refuse_syntax(std::string_view text, std::size_t line, std::string_view problem);

bool is_bare_key_letter(char letter);

}  // namespace throng
