#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/error.h"
#include "throng/params/value.h"

namespace throng {

/// Tables and lists may lie this deep in one another.
inline constexpr int max_toml_levels = 32;

/// A value of a TOML text, or a table.
struct TomlEntry {
    std::string path;
    Value value;  ///< nothing for a table
    std::size_t line = 0;
    /// ":LINE:COLUMN" of a text's first letter, if its lines are those of the file.
    std::string start;
};

/// What is wrong with a TOML text. The message has no origin: the caller knows what the text is.
class TomlError : public InputError {
public:
    TomlError(std::size_t at_line, const std::string& problem)
        : InputError(problem), line(at_line) {}

    std::size_t line;
};

/// Every table and value of UTF-8 text, by line. Throws TomlError. The tables with the heading
/// [[LIST]] get the paths "LIST.0", "LIST.1" and so on. In the `set` of one of those or of an
/// event, a key in quotes may be a whole path, and an inline table is one value.
std::vector<TomlEntry> read_toml(std::string_view text, std::string_view list = "");

/// The path as a TOML key, with quotes around the parts that need them.
std::string toml_key(std::string_view path);

}  // namespace throng
