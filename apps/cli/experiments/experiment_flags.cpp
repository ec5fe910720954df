#include "experiments/experiment_flags.h"

#include <fmt/core.h>

#include <utility>

#include "command.h"
#include "terminal.h"

namespace throng::cli {

void add_experiment_flags(Command& command, ExperimentFlags& flags) {
    command.flags.insert(
        command.flags.end(),
        {{"SCENARIO", "", "A scenario or an experiment: a file, or a name from `throng list`",
          &flags.source, true},
         {"--vary", "PATH=VALUES",
          "What to vary, with PATH as for --set. VALUES is a list (1,2,4) or\n"
          "evenly spaced numbers (LOW:HIGH:COUNT)",
          &flags.vary},
         {"--seeds", "N", "Replicates (default 1); the i-th uses the scenario's seed + i",
          &flags.seeds},
         {"--metric", "NAME", "What the report is about; repeat it for more", &flags.metrics},
         {"--out", "DIR", "Write the results and the report into this folder", &flags.out},
         {"--force", "", "Replace the results that DIR holds; other files stay", &flags.force}});
    add_scenario_flags(command, flags.values);
    std::erase_if(command.flags, [](const Flag& flag) {
        return flag.name == "--replay" || flag.name == "--device";
    });
}

Request make_request(const ExperimentFlags& flags) {
    Request request = read_request(flags.source.value_or(""));
    for (const std::string& text : flags.values.sets) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos || equals == 0) {
            throw InputError(fmt::format(
                "--set: {}: expected PATH=VALUE, such as species.fish.count=500", text));
        }
        request.sets.push_back({text.substr(0, equals), text.substr(equals + 1), "--set"});
    }
    for (const auto& [path, value] :
         {std::pair("steps", flags.values.steps), {"seed", flags.values.seed}})
        if (value) request.sets.push_back({path, to_toml(*value), fmt::format("--{}", path)});
    for (const std::string& text : flags.vary) request.axes.push_back(parse_vary(text, "--vary"));
    if (flags.seeds) request.seeds = {*flags.seeds, "--seeds"};
    if (!flags.metrics.empty()) request.metrics = flags.metrics;
    return request;
}

Experiment load_experiment(const Request& request) {
    std::vector<std::string> notes;
    Experiment experiment = make_experiment(request, notes);
    warn(notes);
    experiment.command = "throng";
    for (const std::string& word : given_arguments()) experiment.command += " " + shell_word(word);
    return experiment;
}

}  // namespace throng::cli
