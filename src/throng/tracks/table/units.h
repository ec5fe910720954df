#pragma once

// meters_in() is in tracks.h.

#include <optional>
#include <string>
#include <string_view>

namespace throng {

inline constexpr const char* pixels = "px";

/// The usual short name for any spelling of a unit of length: "cm" for "Centimetres", "px" for
/// "pixel". Empty for what is none.
std::string length_unit_named(std::string_view text);

bool is_degrees(std::string_view unit);

/// For a unit of time such as "msec"; empty for any other.
std::optional<double> seconds_in(std::string_view unit);

/// The length of a unit of `time`, if that can only be the time since 1970 in s, ms, µs or ns.
std::optional<double> seconds_in_unix_time(double time);

}  // namespace throng
