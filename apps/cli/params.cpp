#include "command.h"
#include "scenario_flags.h"
#include "terminal.h"
#include "throng/scenario/text/reference.h"

namespace throng::cli {
namespace {

struct ParamsFlags {
    std::optional<std::string> scenario;
    bool markdown = false;
    ScenarioFlags values;
};

int print_parameters(const ParamsFlags& flags) {
    if (flags.scenario) {
        if (flags.markdown)
            throw InputError("--markdown: it prints the whole reference; leave the scenario out");
        print(describe_settings(load_settings(*flags.scenario, flags.values)));
    } else {
        if (flags.values.change_values())
            throw InputError("params: --set, --steps and --seed need a scenario to change");
        print(flags.markdown ? reference_markdown() : reference_text());
    }
    return 0;
}

}  // namespace

Command params_command() {
    const auto flags = std::make_shared<ParamsFlags>();
    Command command{
        .name = "params",
        .help = "Explain every parameter, or a scenario's with their paths and values",
        .examples = "throng params\nthrong params fish-school",
        .flags = {scenario_argument(flags->scenario, false),
                  {"--markdown", "", "Print the whole reference as Markdown", &flags->markdown}},
        .action = [flags] { return print_parameters(*flags); }};
    add_value_flags(command, flags->values);
    return command;
}

}  // namespace throng::cli
