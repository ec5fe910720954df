#include "scenario_flags.h"

#include <fmt/core.h>

#include "terminal.h"
#include "throng/core/error.h"
#include "throng/io/scenario_changes.h"
#include "throng/io/scenario_file.h"

namespace throng::cli {
namespace {

ScenarioChanges changes_of(const ScenarioFlags& flags) {
    return {.steps = flags.steps, .seed = flags.seed, .sets = flags.sets};
}

}  // namespace

Flag scenario_argument(std::optional<std::string>& scenario, bool required) {
    return {"SCENARIO", "", "A scenario file, or a name from `throng list`", &scenario, required};
}

void add_value_flags(Command& command, ScenarioFlags& flags) {
    command.flags.insert(command.flags.end(),
                         {{"--steps", "N", "The step to stop at; 0 gives the start", &flags.steps},
                          {"--seed", "N", "Decides every random draw", &flags.seed},
                          {"--set", "PATH=VALUE",
                           "Changes a parameter; repeat it for more. PATH is a full path\n"
                           "(species.fish.count) or a unique ending (sensory_range), and * stands\n"
                           "for every species. VALUE is TOML, a bare word or a path",
                           &flags.sets}});
}

void add_scenario_flags(Command& command, ScenarioFlags& flags) {
    add_value_flags(command, flags);
    command.flags.insert(
        command.flags.end(),
        {{"--replay", "EDITS", "Makes the edits of this log, each at its step", &flags.replay},
         {"--threads", "N", "Threads to use (default: every core); results do not depend on it",
          &flags.threads},
         {"--simd", "NAME", "A SIMD target that `throng info` lists (default: the best)",
          &flags.simd},
         {"--device", "NAME", "cpu (the default) or cuda", &flags.device}});
}

Flag checkpoint_flag(std::optional<double>& seconds) {
    return {"--checkpoint-every", "SECONDS",
            "How often the results so far are saved, against a kill (default: 300)", &seconds};
}

void check_checkpoint_interval(const std::optional<double>& seconds, bool has_folder) {
    if (!seconds) return;
    if (!(*seconds > 0))
        throw InputError(
            fmt::format("--checkpoint-every: expected seconds above 0, not {}", *seconds));
    if (!has_folder)
        throw InputError("--checkpoint-every: checkpoints need a folder; add --out DIR");
}

ExecutionOptions chosen_execution(const ScenarioFlags& flags) {
    return execution_with(flags.threads.value_or(0), flags.simd.value_or(""),
                          flags.device.value_or("cpu"));
}

std::vector<std::string> apply_flags(Settings& settings, const ScenarioFlags& flags) {
    std::vector<std::string> notes;
    std::vector<std::string> paths = apply_changes(settings, changes_of(flags), notes);
    warn(notes);
    return paths;
}

std::unique_ptr<ScenarioRun> start_scenario(const std::string& scenario,
                                            const ScenarioFlags& flags) {
    const Settings settings = read_scenario(scenario);
    std::vector<std::string> notes;
    std::unique_ptr<ScenarioRun> simulation;
    try {
        simulation = start_changed(settings, changes_of(flags), chosen_execution(flags), notes);
    } catch (const InputError&) {
        warn(notes);  // one of them, such as a slip in a species' name, may be the cause
        throw;
    }
    if (flags.replay) simulation->replay(read_edit_log(*flags.replay));
    warn(notes);
    return simulation;
}

}  // namespace throng::cli
