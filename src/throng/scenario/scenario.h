#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "throng/params/settings.h"

namespace throng {

/// The newest `format` of scenario that this version reads, and the one that it writes.
inline constexpr std::int64_t scenario_format = 1;
inline constexpr std::size_t max_scenario_bytes = 1'000'000;

using LoadFile = std::function<std::string(const std::string& path)>;

/// The settings in a scenario file's bytes. `name` opens every message. Relative paths in the file
/// get `folder` in front, unless it is empty. `load` gives the bytes of each file that it includes.
/// Throws InputError.
Settings parse_scenario(std::string_view bytes, const std::string& name,
                        const std::string& folder = "", const LoadFile& load = {});

/// The same for UTF-8 text of any length, such as write_scenario() returns.
Settings parse_scenario_text(std::string_view text, const std::string& name,
                             const std::string& folder = "", const LoadFile& load = {});

/// Gives a model's schema the built-in scripted rules.
void add_scripted_rules(Schema& schema);

/// A scenario file with every value, defaults included. What a formula or `like` comes to is only
/// a comment: see Settings::without_links.
std::string write_scenario(const Settings& settings);

/// `value` with `change` applied to each path of a file in it, if the parameter takes such.
Value with_files(const Parameter* parameter, const Value& value,
                 const std::function<std::string(const std::string&)>& change);

/// `settings` with each file's path replaced by what `change` makes of it. Built-in maps
/// keep their paths.
Settings with_paths(Settings settings,
                    const std::function<std::string(const std::string&)>& change);

}  // namespace throng
