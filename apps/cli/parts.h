#pragma once

#include <filesystem>
#include <string_view>

namespace throng::cli {

/// A file that is built only on request, such as the studio: beside the program, or where it is
/// installed. Empty if it is in neither place.
std::filesystem::path find_part(std::string_view name);

}  // namespace throng::cli
