#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace throng {

/// 0xRRGGBB for "#rrggbb", "#rgb" or a common name. Throws InputError for anything else.
std::uint32_t parse_color(const std::string& text);

/// Only for a common name.
std::optional<std::uint32_t> named_color(const std::string& name);

/// Colors that differ for color-blind readers too, in two families that start over when used up.
std::uint32_t cool_color(std::size_t index);
std::uint32_t warm_color(std::size_t index);

}  // namespace throng
