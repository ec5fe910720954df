#pragma once

#include <string>
#include <string_view>

#include "throng/simulation/scenery.h"

namespace throng {

/// Reads a grid in the Moving AI benchmarks' `.map` format. `.`, `G` and `S` are free; `@`, `O`,
/// `T` and `W` are solid. Throws InputError.
SolidMap parse_moving_ai_map(std::string_view bytes, const std::string& name);

}  // namespace throng
