#include "throng/scenario/built_in.h"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {

const std::vector<BuiltInScenario>& built_in_scenarios() {
    static const std::vector<BuiltInScenario> scenarios = {
#include "built_in_scenarios.inc"
    };
    return scenarios;
}

const std::vector<BuiltInScenario>& built_in_experiments() {
    static const std::vector<BuiltInScenario> experiments = {
#include "built_in_experiments.inc"
    };
    return experiments;
}

const std::vector<BuiltInScenario>& built_in_scripted_rules() {
    static const std::vector<BuiltInScenario> rules = {
#include "built_in_rules.inc"
    };
    return rules;
}

bool is_built_in_path(std::string_view path) {
    return path.starts_with("builtin:");
}

std::string_view built_in_map(std::string_view path) {
    static const std::vector<std::pair<std::string_view, std::string_view>> maps = {
#include "built_in_maps.inc"
    };
    std::vector<std::string> paths;
    for (const auto& [name, bytes] : maps)
        if (paths.emplace_back(fmt::format("builtin:{}", name)) == path) return bytes;
    throw InputError(fmt::format("{}: no such built-in map; {}", path, suggest(path, paths)));
}

}  // namespace throng
