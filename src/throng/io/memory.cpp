#include "throng/io/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t least_limit(const fs::path& mount, fs::path group, const char* file_name) {
    std::uint64_t least = unlimited;
    for (;; group = group.parent_path()) {
        std::uint64_t limit = 0;
        // The word "max", which stands for no limit, fails to read.
        if (std::ifstream(mount / group / file_name) >> limit) least = std::min(least, limit);
        if (group.empty()) return least;
    }
}

}  // namespace

std::uint64_t control_group_memory(const fs::path& root) {
    std::uint64_t least = unlimited;
    std::ifstream groups(root / "proc/self/cgroup");
    // A line is "0::/GROUP" in version 2, and "N:CONTROLLERS:/GROUP" in version 1.
    for (std::string line; std::getline(groups, line);) {
        const std::size_t colon = line.find(":/");
        if (colon == std::string::npos) continue;
        const std::string group = line.substr(colon + 2);
        const fs::path mount = root / "sys/fs/cgroup";
        if (line.starts_with("0::")) {
            least = std::min(least, least_limit(mount, group, "memory.max"));
        } else if (line.find("memory") < colon) {
            least = std::min(least, least_limit(mount / "memory", group, "memory.limit_in_bytes"));
        }
    }
    return least;
}

std::uint64_t usable_memory() {
    std::uint64_t least = control_group_memory("/");
    if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
        least = std::min(least, static_cast<std::uint64_t>(pages) *
                                    static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)));
    }
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            least = std::min<std::uint64_t>(least, limit.rlim_cur);
    }
    return least;
}

}  // namespace throng
