#pragma once

#include <cstdint>
#include <filesystem>

namespace throng {

/// The bytes that this process may use: the least of the machine's memory, the limits of its
/// control groups (a container, a cluster job) and its own limits (ulimit -v and -d).
std::uint64_t usable_memory();

/// The least memory limit of this process's control groups and those above them, read from the
/// /proc and /sys below `root`. The largest number if there is none.
std::uint64_t control_group_memory(const std::filesystem::path& root);

/// The cores that this process may use, within a container's quota of processor time.
int usable_cores();

/// That quota alone, in cores and rounded up; `root` as above.
std::uint64_t control_group_cores(const std::filesystem::path& root);

}  // namespace throng
