#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/edit.h"

namespace throng {

/// The newest `format` of a log of edits that this version reads, and the one that it writes.
inline constexpr std::int64_t edit_log_format = 1;
inline constexpr std::size_t max_edit_log_bytes = 100'000'000;

struct LoggedEdit {
    Edit edit;           ///< a path in it may be any that --set takes
    std::string origin;  ///< "edits.toml:12", if it was read from a file
};

/// By step, and within a step in the order in which they act.
using EditLog = std::vector<LoggedEdit>;

/// The log in a file's bytes; the form is in docs/events.md. Throws InputError with `name` and the
/// line.
EditLog parse_edit_log(std::string_view bytes, const std::string& name);

/// The same for UTF-8 text of any length, such as write_edit_log() returns.
EditLog parse_edit_log_text(std::string_view text, const std::string& name);

/// TOML from which every number reads back bit for bit.
std::string write_edit_log(const EditLog& log);

/// The part of that which is one edit's.
std::string write_edit(const Edit& edit);

/// From [[x0, y0], [x1, y1]], with z if liked. Throws InputError, without an origin.
Region region_from(const Value& corners);

/// Whether the file is TOML with edits, or with nothing but its format.
bool is_edit_log(std::string_view bytes);

}  // namespace throng
