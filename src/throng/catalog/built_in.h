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

}  // namespace throng
