#pragma once

#include <string>
#include <string_view>

#include "throng/formats/grid/pixel_map.h"

namespace throng {

/// Whether `bytes` start as a PNG file does.
bool is_png(std::string_view bytes);

/// A PNG picture of any kind. Throws InputError.
GrayPicture decode_png(std::string_view bytes, const std::string& name);

}  // namespace throng
