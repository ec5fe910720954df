#pragma once

#include <string>
#include <string_view>

#include "throng/simulation/scenery.h"

namespace throng {

/// Whether `bytes` start as a PNG file does.
bool is_png(std::string_view bytes);

/// A PNG picture of any kind as obstacles: a pixel is solid if, laid over white, it is darker than
/// mid gray. Throws InputError.
SolidMap decode_png_map(std::string_view bytes, const std::string& name);

}  // namespace throng
