// The commands that print what there is, and run nothing.

#include <fmt/core.h>

#include <algorithm>

#include "command.h"
#include "parts.h"
#include "scenario_flags.h"
#include "terminal.h"
#include "throng/core/text.h"
#include "throng/experiment/request.h"
#include "throng/formats/text_file.h"
#include "throng/io/memory.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/reference.h"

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
    print("\nScripted rules, which `throng show` prints:\n");
    for (const BuiltInScenario& rule : built_in_scripted_rules())
        print(fmt::format("{}\n", rule.name));
    return 0;
}

int show_scenario(const std::string& scenario, const ScenarioFlags& flags) {
    for (const auto& [name, text] : built_in_scripted_rules()) {
        if (name != scenario || std::filesystem::is_regular_file(scenario)) continue;
        if (flags.change_values()) throw InputError(scenario + ": a rule is shown as it is");
        print(text);
        return 0;
    }
    const ScenarioSource source = find_experiment(scenario);
    if (parse_request(source)) {
        if (flags.change_values()) {
            throw InputError(scenario +
                             ": an experiment is shown as it is; give changes to `throng sweep` "
                             "or `throng ramp`");
        }
        print(decode_text(source.bytes, source.name));
        return 0;
    }
    Settings settings = parse_scenario(source);
    apply_flags(settings, flags);
    checked_model(settings);
    // The text as written has the comments; it is right as long as its paths lead where they did.
    const std::string every_value = write_scenario(settings);
    const auto as_written = [&] {
        try {
            return write_scenario(parse_scenario(ScenarioSource{source.name, source.bytes}));
        } catch (const InputError&) {
            return std::string();  // a file that it includes is not here
        }
    };
    const bool unchanged = every_value == as_written();
    print(unchanged ? decode_text(source.bytes, source.name) : every_value);
    return 0;
}

int check_scenario(const std::string& scenario, const ScenarioFlags& flags) {
    start_scenario(scenario, flags);
    print(fmt::format("{}: ok\n", scenario));
    return 0;
}

struct ParamsFlags {
    std::optional<std::string> scenario;
    bool markdown = false;
    ScenarioFlags values;
};

int print_parameters(const ParamsFlags& flags) {
    if (flags.scenario) {
        if (flags.markdown)
            throw InputError("--markdown: it prints the whole reference; leave the scenario out");
        Settings settings = read_scenario(*flags.scenario);
        apply_flags(settings, flags.values);
        print(describe_settings(settings));
    } else {
        if (flags.values.change_values())
            throw InputError("params: --set, --steps and --seed need a scenario to change");
        print(flags.markdown ? reference_markdown() : reference_text());
    }
    return 0;
}

int print_info() {
    std::string text = fmt::format("version: {}\nmodels:", version());
    for (const ModelType* model : all_models()) text += " " + model->name;
    text += "\nsimd:";
    for (const std::string& target : simd_targets()) text += " " + target;
    text += fmt::format("\ncores: {}\nmemory: {}\n", usable_cores(),
                        format_bytes(static_cast<double>(usable_memory())));
    print(text + "mpi: " + mpi_name() + "\n");
    return 0;
}

/// Completes a command that takes a scenario and no flags but those of `add_flags`.
Command scenario_command(Command command, void (*add_flags)(Command&, ScenarioFlags&),
                         int (*action)(const std::string& scenario, const ScenarioFlags&)) {
    const auto scenario = std::make_shared<std::optional<std::string>>();
    const auto flags = std::make_shared<ScenarioFlags>();
    command.flags.push_back(scenario_argument(*scenario, true));
    add_flags(command, *flags);
    command.action = [=] { return action(scenario->value_or(""), *flags); };
    return command;
}

}  // namespace

Command list_command() {
    return {.name = "list",
            .help = "List the built-in scenarios, experiments and scripted rules",
            .action = list_built_ins};
}

Command show_command() {
    return scenario_command(
        {.name = "show",
         .help = "Print a scenario, an experiment or a scripted rule, to start your own from",
         .examples = "throng show fish-school > mine.toml\n"
                     "throng show reef --set species.fish.count=50 > few.toml"},
        add_value_flags, show_scenario);
}

Command check_command() {
    return scenario_command({.name = "check",
                             .help = "Check a scenario and the files it names, without running it",
                             .examples = "throng check mine.toml"},
                            add_scenario_flags, check_scenario);
}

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

Command info_command() {
    return {.name = "info",
            .help = "Print the version, and this machine's SIMD targets, cores, memory and MPI",
            .action = print_info};
}

}  // namespace throng::cli
