#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <system_error>

#include "command.h"
#include "experiments/experiment_flags.h"
#include "scenario_flags.h"
#include "terminal.h"
#include "throng/draw/picture.h"
#include "throng/io/result_folder.h"
#include "throng/io/scenario_file.h"
#include "throng/measure/group_state.h"
#include "throng/scenario/text/overrides.h"
#include "throng/simulation/battlefield.h"

namespace throng::cli {
namespace {

namespace fs = std::filesystem;

struct RunFlags {
    std::optional<std::string> scenario;
    std::optional<std::string> resume;
    std::optional<std::string> out;
    std::optional<std::int64_t> record;
    std::optional<double> checkpoint_every;
    bool force = false;
    bool json = false;
    ScenarioFlags values;
};

/// Where a run comes from, and where it goes.
struct RunPlan {
    std::optional<fs::path> checkpoint;
    std::optional<fs::path> out;
    ResultFolder::Earlier earlier = ResultFolder::Earlier::refuse;
};

RunPlan make_plan(const RunFlags& flags) {
    if (flags.scenario && flags.resume)
        throw InputError("give a scenario or --resume, not both: a checkpoint holds its scenario");
    if (flags.resume && flags.values.seed)
        throw InputError(
            "--seed: a resumed run keeps its seed; for another, run the scenario anew");

    RunPlan plan{.out = flags.out};
    if (flags.force) plan.earlier = ResultFolder::Earlier::replace;
    if (flags.resume) {
        plan.checkpoint = ResultFolder::checkpoint_meant_by(*flags.resume);
        const fs::path home = ResultFolder::home_of(*plan.checkpoint);
        std::error_code ignored;
        if (!home.empty() && (!plan.out || fs::equivalent(*plan.out, home, ignored))) {
            plan.out = home;
            plan.earlier = ResultFolder::Earlier::extend;
        }
    }
    check_checkpoint_interval(flags.checkpoint_every, plan.out.has_value());
    if (flags.record && *flags.record < 1) {
        throw InputError(fmt::format(
            "--record: expected the steps between frames, at least 1, not {}", *flags.record));
    }
    if (flags.record && !plan.out)
        throw InputError("--record: tracks need a folder; add --out DIR");
    if (flags.force && !plan.out) throw InputError("--force: it replaces results; add --out DIR");
    return plan;
}

/// --set and --steps are one edit at the checkpoint's step.
void edit_resumed(ScenarioRun& simulation, const ScenarioFlags& flags) {
    Settings wanted = simulation.settings();
    const std::vector<std::string> paths = apply_flags(wanted, flags);
    const std::int64_t step = simulation.steps_taken();
    if (wanted.get("steps").whole() < step) {
        wanted.refuse("steps", fmt::format("the checkpoint is at step {} already; give the step to "
                                           "stop at, not a number of further steps",
                                           step));
    }
    apply_live(simulation, wanted, paths);
}

Run open_run(const RunFlags& flags, const RunPlan& plan, const ExecutionOptions& execution) {
    if (flags.scenario) return {start_scenario(*flags.scenario, flags.values)};
    if (!plan.checkpoint) {
        throw InputError(
            "run: give a scenario, as in `throng run fish-school`, or --resume FILE; "
            "`throng list` shows the built-in scenarios");
    }
    Run run = load_checkpoint(*plan.checkpoint, execution);
    if (flags.record && run.record_every > 0 && *flags.record != run.record_every) {
        throw InputError(
            fmt::format("--record: this run records every {} steps, and goes on so; "
                        "leave --record out",
                        run.record_every));
    }
    if (flags.values.replay) run.simulation->replay(read_edit_log(*flags.values.replay));
    edit_resumed(*run.simulation, flags.values);
    if (const auto event = run.simulation->stopped_by()) {
        warn(
            fmt::format("the event '{0}' ended the run at step {1}; to go on, give --set "
                        "events.{0}.stop=false",
                        *event, run.last_step()));
    } else if (run.finished() && !flags.values.steps) {
        warn(fmt::format("the run ended at step {}; to go on, give a later step with --steps",
                         run.last_step()));
    }
    return run;
}

/// Warns of timed events and replayed edits that the run will miss, unless --steps cuts it short.
void warn_of_missed_changes(const ScenarioRun& played, bool is_cut_short) {
    const std::int64_t now = played.steps_taken();
    const std::int64_t last = played.settings().get("steps").whole();
    const std::vector<EventResult> results = played.event_results();
    const std::vector<Event> events = read_events(played.settings(), played.metric_names());
    for (std::size_t index = 0; index < events.size(); ++index) {
        const Event& event = events[index];
        if (event.when || results[index].step) continue;
        if (event.at <= now && event.every == 0) {
            warn(
                fmt::format("the event '{}' will not fire: step {} is past", event.name, event.at));
        } else if (event.at > last && !is_cut_short) {
            warn(fmt::format("the event '{}' will not fire: the run ends at step {}, before {}",
                             event.name, last, event.at));
        }
    }
    const EditLog& log = played.log();
    if (played.edits_made() < log.size() && log.back().edit.step > last)
        warn(fmt::format("the run ends at step {}, and edits go on to {}", last,
                         log.back().edit.step));
}

std::unique_ptr<ResultFolder> open_folder(const RunPlan& plan, const Run& run) {
    if (!plan.out) return nullptr;
    std::vector<std::string> notes;
    auto folder = std::make_unique<ResultFolder>(*plan.out, *run.simulation, plan.earlier, notes);
    const std::int64_t step = run.simulation->steps_taken();
    if (plan.checkpoint && run.record_every > 0 && !folder->continue_tracks(*plan.checkpoint, step))
        notes.push_back(fmt::format("the tracks before step {} are not with the checkpoint", step));
    warn(notes);
    return folder;
}

void step_through(Run& run, ResultFolder* folder, const ExecutionOptions& execution,
                  double checkpoint_seconds) {
    ProgressBar bar("step", run.simulation->steps_taken(), run.last_step());
    RunWatcher watcher;
    watcher.go_on = [&](std::int64_t step) {
        bar.show(step);
        return interrupt_status() == 0;
    };
    if (folder) folder->follow(watcher, run, execution, checkpoint_seconds);
    advance(run, watcher);
}

std::string short_number(const Metric& metric) {
    if (!metric.value) return "-";
    return std::abs(*metric.value) >= 1000 ? fmt::format("{:.0f}", *metric.value)
                                           : fmt::format("{:.4g}", *metric.value);
}

/// Of the four group states, a run is mostly in one or two.
bool is_unused_state(const Metric& last, const Metric& mean) {
    const auto is_its_name = [&](GroupState state) {
        return last.name.ends_with(std::string(".") + name_of(state));
    };
    return std::any_of(group_states.begin(), group_states.end(), is_its_name) &&
           last.value.value_or(0) == 0 && mean.value.value_or(0) == 0;
}

std::string readable(const Summary& summary, const std::string& title) {
    std::string text = title.empty() ? "" : title + "\n";
    text += fmt::format(
        "{} steps, seed {}, hash {}\n{:.3f} s of stepping on {} thread{} ({}){}\n\n", summary.steps,
        summary.seed, summary.hash, summary.step_seconds, summary.execution.threads,
        summary.execution.threads == 1 ? "" : "s", summary.execution.simd,
        summary.field_method.empty() ? "" : ", with fields by " + summary.field_method);
    std::size_t width = 0;
    for (const Metric& metric : summary.final) width = std::max(width, metric.name.size());
    const auto add_row = [&](std::string_view name, std::string_view last, std::string_view mean) {
        text += fmt::format("{:<{}}  {:>10}  {:>18}\n", name, width, last, mean);
    };
    add_row("", "final", "mean of last half");
    for (std::size_t i = 0; i < summary.final.size(); ++i) {
        if (is_unused_state(summary.final[i], summary.mean[i])) continue;
        add_row(summary.final[i].name, short_number(summary.final[i]),
                short_number(summary.mean[i]));
    }

    if (!summary.events.empty()) text += "\n";
    for (const auto& [name, step, undecided_since] : summary.events) {
        std::string fate = step ? fmt::format("step {}", *step) : "never";
        if (undecided_since)
            fate =
                fmt::format("undecided; its metric became undefined at step {}", *undecided_since);
        text += fmt::format("event {}: {}{}\n", name, fate,
                            name == summary.stopped_by ? "; it ended the run" : "");
    }
    return text;
}

int run_scenario(const RunFlags& flags) {
    catch_interrupts();
    const RunPlan plan = make_plan(flags);
    const ExecutionOptions execution = chosen_execution(flags.values);
    Run run = open_run(flags, plan, execution);
    warn_of_missed_changes(*run.simulation, flags.values.steps.has_value());
    const std::unique_ptr<ResultFolder> folder = open_folder(plan, run);
    if (flags.record) run.record_every = *flags.record;

    step_through(run, folder.get(), execution,
                 flags.checkpoint_every.value_or(ResultFolder::default_checkpoint_seconds));

    const Summary summary = summarize(run, execution);
    fs::path written;
    if (folder) {
        written = folder->finish(run, summary, [&](const Frame& frame) {
            const Battlefield field = battlefield_of(*run.simulation);
            return draw_picture(frame, PictureFormat::png, {.battlefield = &field});
        });
    }
    if (summary.interrupted) {
        tell(fmt::format("throng: stopped at step {} of {}; {}", summary.steps, run.last_step(),
                         folder ? fmt::format("{}go on with: throng run --resume {}",
                                              run.failure ? "the results are kept. Mend the error "
                                                            "below with --set or --replay, and "
                                                          : "",
                                              (written / "checkpoint.throng").string())
                                : "with --out DIR, a checkpoint would have been kept"));
    }
    if (run.failure) std::rethrow_exception(run.failure);
    if (flags.json) {
        print(to_json(summary));
    } else {
        print(readable(summary, run.simulation->settings().get("title").text()));
        if (folder) print(fmt::format("\nResults are in {}\n", written.string()));
    }
    return interrupt_status();
}

}  // namespace

Command run_command() {
    const auto flags = std::make_shared<RunFlags>();
    Command command{
        .name = "run",
        .help = "Run a scenario, or go on from a checkpoint",
        .examples =
            "throng run fish-school --out out/fish\n"
            "throng run fish-school --set species.fish.count=50 --seed 7 --json\n"
            "throng run --resume out/fish/checkpoint.throng --steps 5000",
        .flags = {scenario_argument(flags->scenario, false),
                  {"--out", "DIR", "Write results, a picture and a checkpoint into this folder",
                   &flags->out},
                  {"--force", "", "Replace the results that DIR holds; other files stay",
                   &flags->force},
                  {"--record", "EVERY", "Also write tracks.h5, with a frame every so many steps",
                   &flags->record},
                  checkpoint_flag(flags->checkpoint_every),
                  {"--json", "", "Print the summary as JSON", &flags->json},
                  {"--resume", "FILE",
                   "Go on from this checkpoint; without --out, in its own result folder",
                   &flags->resume}},
        .action = [flags] { return run_scenario(*flags); }};
    add_scenario_flags(command, flags->values);
    add_row_flag(command, flags->scenario, flags->values);
    return command;
}

}  // namespace throng::cli
