#pragma once

#include <filesystem>
#include <string>

#include "throng/scenario/events/edit_log.h"

namespace throng {

/// The log of edits among a folder's results.
inline constexpr const char* edits_name = "edits.toml";

/// That file's content, under a heading which tells it from a user's own log.
std::string edits_file_text(const EditLog& log);

/// Whether the folder has a file of that name without the heading, which must not be replaced.
bool holds_users_log(const std::filesystem::path& folder);

/// Throws InputError if it has. `whose` is "this run's" or "the ramp's".
void require_no_users_log(const std::filesystem::path& folder, const std::string& whose);

}  // namespace throng
