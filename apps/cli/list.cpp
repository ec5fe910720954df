#include <fmt/core.h>

#include <algorithm>

#include "command.h"
#include "terminal.h"
#include "throng/experiment/request.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/scenario.h"

namespace throng::cli {
namespace {

int list_built_ins() {
    std::size_t width = 0;
    for (const auto* all : {&built_in_scenarios(), &built_in_experiments()})
        for (const BuiltInScenario& one : *all) width = std::max(width, one.name.size());
    const auto line = [&](std::string_view name, const std::string& title) {
        return fmt::format("{:<{}}  {}\n", name, width, title);
    };
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        const Settings settings = parse_scenario(scenario.text, std::string(scenario.name));
        print(line(scenario.name, settings.get("title").text()));
    }
    std::string sweeps;
    std::string ramps;
    for (const auto& [name, text] : built_in_experiments()) {
        if (const auto request = parse_request({std::string(name), std::string(text), ""}))
            (request->hold ? ramps : sweeps) += line(name, request->title);
    }
    print(fmt::format("\nExperiments for `throng sweep`:\n{}\nExperiments for `throng ramp`:\n{}",
                      sweeps, ramps));
    return 0;
}

}  // namespace

Command list_command() {
    return {.name = "list",
            .help = "List the built-in scenarios and experiments",
            .action = list_built_ins};
}

}  // namespace throng::cli
