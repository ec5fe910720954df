#include "throng/io/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include "throng/core/execution.h"
#include "throng/core/text.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

using ReadLimit = std::optional<std::uint64_t> (*)(const fs::path& group);

std::uint64_t least_limit(const fs::path& mount, fs::path group, ReadLimit read) {
    std::uint64_t least = unlimited;
    for (;; group = group.parent_path()) {
        least = std::min(least, read(mount / group).value_or(unlimited));
        if (group.empty()) return least;
    }
}

/// Over this process's control groups and those above them, in both versions of Linux's interface.
std::uint64_t group_limit(const fs::path& root, const std::string& controller, ReadLimit version_1,
                          ReadLimit version_2) {
    std::uint64_t least = unlimited;
    std::ifstream groups(root / "proc/self/cgroup");
    // A line is "0::/GROUP" in version 2, and "N:CONTROLLERS:/GROUP" in version 1.
    for (std::string line; std::getline(groups, line);) {
        const std::size_t colon = line.find(":/");
        if (colon == std::string::npos) continue;
        const std::string group = line.substr(colon + 2);
        const fs::path mount = root / "sys/fs/cgroup";
        const std::size_t first = line.find(':') + 1;
        if (line.starts_with("0::")) {
            least = std::min(least, least_limit(mount, group, version_2));
        } else if (has_word(split(line.substr(first, colon - first), ','), controller)) {
            least = std::min(least, least_limit(mount / controller, group, version_1));
        }
    }
    return least;
}

/// A file's first two. Nothing for "max" and for −1, which stand for no limit.
std::array<std::optional<std::uint64_t>, 2> numbers_in(const fs::path& path) {
    std::array<std::optional<std::uint64_t>, 2> numbers;
    std::ifstream file(path);
    for (auto& found : numbers)
        if (std::int64_t number = 0; file >> number && number > 0) found = number;
    return numbers;
}

std::optional<std::uint64_t> cores_for(std::optional<std::uint64_t> quota,
                                       std::optional<std::uint64_t> period) {
    if (!quota || !period) return std::nullopt;
    return (*quota + *period - 1) / *period;
}

}  // namespace

std::uint64_t control_group_memory(const fs::path& root) {
    return group_limit(
        root, "memory",
        [](const fs::path& group) { return numbers_in(group / "memory.limit_in_bytes")[0]; },
        [](const fs::path& group) { return numbers_in(group / "memory.max")[0]; });
}

std::uint64_t control_group_cores(const fs::path& root) {
    return group_limit(
        root, "cpu",
        [](const fs::path& group) {
            return cores_for(numbers_in(group / "cpu.cfs_quota_us")[0],
                             numbers_in(group / "cpu.cfs_period_us")[0]);
        },
        [](const fs::path& group) {
            const auto [quota, period] = numbers_in(group / "cpu.max");
            return cores_for(quota, period);
        });
}

int usable_cores() {
    const std::uint64_t cores = core_count();
    return static_cast<int>(
        std::min({cores, std::uint64_t{max_threads}, control_group_cores("/")}));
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
