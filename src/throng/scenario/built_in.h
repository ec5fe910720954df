#pragma once

#include <string_view>
#include <vector>

namespace throng {

struct BuiltInScenario {
    std::string_view name;
    std::string_view text;
};

/// The files of scenarios/, by name.
const std::vector<BuiltInScenario>& built_in_scenarios();

/// The files of experiments/, by name. No scenario has one of these names.
const std::vector<BuiltInScenario>& built_in_experiments();

/// The files of rules/, by name. Each declares the scripted rule of that name.
const std::vector<BuiltInScenario>& built_in_scripted_rules();

/// Whether a scenario's path, such as "builtin:city.map", names a file inside the program. Such a
/// path means the same from every folder.
bool is_built_in_path(std::string_view path);

/// The bytes of the file of scenarios/maps/ that such a path names. Throws InputError.
std::string_view built_in_map(std::string_view path);

/// The release, such as "0.2.0". Hashes are comparable within one release.
std::string_view version();

}  // namespace throng
