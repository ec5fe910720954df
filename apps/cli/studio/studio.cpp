#include "studio/studio.h"

#include "experiments/experiment_flags.h"

namespace throng::cli {

Command studio_command() {
    const auto flags = std::make_shared<StudioFlags>();
    Command command{
        .name = "studio",
        .help = "Watch, steer and edit a simulation in the browser",
        .examples =
            "throng studio\n"
            "throng studio mine.toml --set species.fish.count=5000\n"
            "throng studio reef --export reef.html",
        .flags = {scenario_argument(flags->scenario, false),
                  {"--port", "N",
                   "The port to listen on, for this machine only (default: 21991, if it is free)",
                   &flags->port},
                  {"--no-open", "", "Only print the address, and open no browser", &flags->no_open},
                  {"--export", "FILE.html",
                   "Write the studio as one page that runs without throng, and end",
                   &flags->export_to}},
        .action = [flags] { return run_studio(*flags); },
        .needs_studio = [] { return true; }};
    add_scenario_flags(command, flags->values);
    add_row_flag(command, flags->scenario, flags->values);
    return command;
}

}  // namespace throng::cli
