#include <fmt/core.h>

#include "command.h"
#include "scenario_flags.h"
#include "terminal.h"

namespace throng::cli {
namespace {

int check_scenario(const std::string& scenario, const ScenarioFlags& flags) {
    start_scenario(scenario, flags);
    print(fmt::format("{}: ok\n", scenario));
    return 0;
}

}  // namespace

Command check_command() {
    return scenario_command({.name = "check",
                             .help = "Check a scenario and the files it names, without running it",
                             .examples = "throng check mine.toml"},
                            add_scenario_flags, check_scenario);
}

}  // namespace throng::cli
