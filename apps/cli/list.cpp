#include <fmt/core.h>

#include <algorithm>

#include "command.h"
#include "terminal.h"
#include "throng/catalog/built_in.h"
#include "throng/catalog/scenario.h"

namespace throng::cli {
namespace {

int list_scenarios() {
    std::size_t width = 0;
    for (const BuiltInScenario& scenario : built_in_scenarios())
        width = std::max(width, scenario.name.size());
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        const Settings settings = parse_scenario(scenario.text, std::string(scenario.name));
        print(fmt::format("{:<{}}  {}\n", scenario.name, width, settings.get("title").text()));
    }
    return 0;
}

}  // namespace

Command list_command() {
    return {.name = "list", .help = "List the built-in scenarios", .action = list_scenarios};
}

}  // namespace throng::cli
