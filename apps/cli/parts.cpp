#include "parts.h"

#include <system_error>

namespace throng::cli {

std::filesystem::path find_part(std::string_view name) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
    if (folder.empty()) return {};
    for (const fs::path& place : {folder, folder / "../lib/throng"})
        if (fs::exists(place / name, ignored)) return place / name;
    return {};
}

}  // namespace throng::cli
