#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/edit.h"

namespace throng {

/// The most that a log of edits may have with its rows; the rest has max_edit_log_bytes.
inline constexpr std::uint64_t max_driven_log_bytes = 1'000'000'000;

/// What stands before the rows in a log that throng has written.
inline constexpr std::string_view driven_rows_opening = "drive.agents = '''\n";

/// The bytes of a log's text that are such rows.
std::size_t bytes_of_driven_rows(std::string_view log);

/// A line for each agent: its id, position, velocity, heading, and 1 for bold or 0. In a log of
/// edits these are one TOML string, since arrays would need 30 times their size to be parsed.
std::string write_driven_rows(const std::vector<DrivenAgent>& agents);

/// Throws InputError, without an origin.
std::vector<DrivenAgent> read_driven_rows(std::string_view text);

}  // namespace throng
