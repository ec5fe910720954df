#include <fmt/core.h>

#include <memory>

#include "cluster/launch.h"
#include "command.h"
#include "preparation_flags.h"
#include "terminal.h"
#include "throng/report/fit/fit_folder.h"
#include "track_flags.h"

namespace throng::cli {
namespace {

struct FitFlags {
    std::optional<std::string> tracks;
    TrackFlags reading;
    std::vector<std::string> models;
    FitRequest request;
    ScenarioFlags machine;
    std::optional<std::string> out;
    bool force = false;
    bool json = false;
};

std::string fit_text(const std::vector<FittedModel>& ranked) {
    std::string text;
    for (const FittedModel& fitted : ranked) {
        text += fmt::format("{}: held out {:.3f}, floor {:.3f}\n", fitted.model->name,
                            fitted.judgment.mean(&Score::held_out),
                            fitted.judgment.mean(&Score::floor));
        for (const FittedParameter& one : fitted.parameters)
            text += fmt::format("  {:<44} {:>10.4g}  ({:.4g} to {:.4g}){}\n", one.range.path,
                                one.best.number(), one.low.number(), one.high.number(),
                                one.is_pinned_down() ? "" : "  not pinned down");
        text += '\n';
    }
    for (const std::string& answer : fit_answers(ranked)) text += answer + "\n";
    return text;
}

int run_fit(FitFlags& flags) {
    const std::string out = flags.out.value_or("");
    if (out.empty()) throw InputError("fit: the results need a folder; add --out DIR");
    const Crew crew(flags.machine);
    flags.request.command = "throng";
    for (const std::string& word : given_arguments())
        flags.request.command += " " + shell_word(word);
    for (const std::string& name : flags.models)
        flags.request.models.push_back(find_scenario(name));
    catch_interrupts();
    std::unique_ptr<ProgressBar> bar;
    try {
        const FitPlan plan = plan_fit(open_track_set(flags.tracks.value_or(""), flags.reading),
                                      flags.request, crew.execution());
        warn(plan.notes);
        const std::int64_t runs = plan.runs * std::ssize(plan.models);
        const SweepWatcher watcher{
            .go_on = [] { return interrupt_status() == 0; },
            .began =
                [&](std::int64_t found) {
                    if (found > 0)
                        tell(fmt::format("throng: {} holds {} of the {} runs already", out, found,
                                         runs));
                    bar = std::make_unique<ProgressBar>("run", found, runs);
                },
            .kept = [&](const RunResult& /*result*/, std::int64_t done) { bar->show(done); }};
        const auto work = [&](RunQueue& queue, const RunSet& round) {
            crew.empty(queue, round, false);
        };
        const std::vector<FittedModel> ranked =
            fit_into_folder(out, flags.force, plan, crew.execution(), {watcher, work});
        bar.reset();
        print(flags.json ? to_json(plan, ranked)
                         : fmt::format("{}\nResults are in {}; open report.html\n",
                                       fit_text(ranked), out));
    } catch (const Cancelled&) {
        bar.reset();
        tell("throng: stopped; the same command does the rest");
    }
    return interrupt_status();
}

}  // namespace

Command fit_command() {
    const auto flags = std::make_shared<FitFlags>();
    FitRequest& request = flags->request;
    Command command{
        .name = "fit",
        .help = "Find the rules and values that would make a film's tracks",
        .examples =
            "throng fit tracks.csv --fps 30 --out out/fit\n"
            "throng fit tracks.csv --model mine.toml --free school.align=0:4 --out out/mine",
        .flags = {{"TRACKS", "", "Any tracks that `throng measure` reads, or a recorded run",
                   &flags->tracks, true},
                  {"--model", "SCENARIO",
                   "A scenario to fit; repeat it for more (default: the three fish models)",
                   &flags->models},
                  {"--free", "PATH=LOW:HIGH",
                   "A parameter to fit, in place of the scenario's [fit]; repeat it for more",
                   &request.free},
                  {"--set", "PATH=VALUE", "A parameter to hold at a value; repeat it for more",
                   &request.sets},
                  {"--runs", "N", "The runs of each model (default: 4000)", &request.runs},
                  {"--seed", "N", "Decides every random draw", &request.seed},
                  {"--out", "DIR", "Write fitted.toml, the posterior and a report", &flags->out},
                  {"--force", "", "Replace an earlier fit in --out", &flags->force},
                  {"--json", "", "Print the summary as JSON", &flags->json},
                  {"--threads", "N",
                   "Threads to use (default: every core); results do not depend on it",
                   &flags->machine.threads}},
        .action = [flags] { return run_fit(*flags); }};
    add_track_flags(command, flags->reading);
    add_preparation_flags(command, request.preparation);
    return command;
}

}  // namespace throng::cli
