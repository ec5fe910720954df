#pragma once

#include "render/render_source.h"

namespace throng::cli {

/// The value of --region, as a part of the source's world. Throws InputError.
Region region_in(const FrameSource& source, const std::string& text);

}  // namespace throng::cli
