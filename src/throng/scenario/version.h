#pragma once

#include <string_view>

namespace throng {

/// The release, such as "0.2.0". Hashes are comparable within one release.
std::string_view version();

}  // namespace throng
