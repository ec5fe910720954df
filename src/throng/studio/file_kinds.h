#pragma once

#include "throng/params/value.h"

namespace throng::studio {

/// What a dropped file is: see the request `identify` of the protocol.
Value identify_file(const std::string& name, std::string_view bytes);

}  // namespace throng::studio
