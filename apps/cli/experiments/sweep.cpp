#include "throng/experiment/sweep/sweep.h"

#include <fmt/core.h>

#include <memory>
#include <optional>

#include "cluster/launch.h"
#include "command.h"
#include "experiments/experiment_flags.h"
#include "experiments/summaries.h"
#include "terminal.h"
#include "throng/report/report.h"

namespace throng::cli {
namespace {

struct SweepFlags {
    ExperimentFlags shared;
    std::optional<std::string> design;
    std::optional<std::int64_t> samples;
    bool series = false;
};

Plan make_plan(const SweepFlags& flags) {
    Request request = make_request(flags.shared);
    if (request.hold) {
        throw InputError(fmt::format("{}: this experiment is a ramp; run it with `throng ramp`",
                                     request.hold->origin));
    }
    if (flags.design) request.design = {*flags.design, "--design"};
    if (flags.samples) request.samples = {*flags.samples, "--samples"};
    if (flags.series) request.series = true;
    return Plan(load_experiment(request));
}

/// Shows the progress, and the first few failures. Ctrl-C stops the sweep.
SweepWatcher terminal_watcher(const std::string& out, std::int64_t runs,
                              std::unique_ptr<ProgressBar>& bar) {
    constexpr int failures_told = 5;
    return {.go_on = [] { return interrupt_status() == 0; },
            .began =
                [=, &bar](std::int64_t found) {
                    if (found > 0) {
                        tell(fmt::format("throng: {} holds {} of the {} runs already; {} to go",
                                         out, found, runs, runs - found));
                    }
                    bar = std::make_unique<ProgressBar>("run", found, runs);
                },
            .kept =
                [&bar, told = 0](const RunResult& result, std::int64_t done) mutable {
                    if (result.failed() && told < failures_told) {
                        ++told;
                        bar->erase();
                        tell(fmt::format("throng: run {} (seed {}) failed: {}", result.run,
                                         result.seed, result.error));
                    }
                    bar->show(done);
                }};
}

void print_end(const std::string& out, const SweepContext& context, const SweepEnd& end) {
    const Plan& plan = context.plan();
    if (end.done < plan.runs()) {
        tell(fmt::format("throng: stopped after {} of {} runs; the same command does the rest",
                         end.done, plan.runs()));
        return;
    }
    std::string text = readable_sweep(context, Results(out)) + "\n";
    for (const std::string& answer : end.answers) text += answer + "\n";
    print(fmt::format("{}{}Results are in {}; open report.html\n", text,
                      end.answers.empty() ? "" : "\n", out));
    if (end.failures > 0) {
        throw std::runtime_error(
            fmt::format("{} of {} runs failed; the column `error` of runs.csv says why, and the "
                        "same command tries them again",
                        end.failures, plan.runs()));
    }
}

int run_sweep(const SweepFlags& flags) {
    const Crew crew(flags.shared.values);
    const ExecutionOptions& execution = crew.execution();
    std::vector<std::string> notes;
    const SweepContext context(make_plan(flags), execution, notes);
    warn(notes);
    const std::int64_t runs = context.plan().runs();
    if (!flags.shared.out) {
        throw InputError(fmt::format("sweep: the results of {} run{} need a folder; add --out DIR",
                                     runs, runs == 1 ? "" : "s"));
    }
    const std::string& out = *flags.shared.out;
    catch_interrupts();
    std::unique_ptr<ProgressBar> bar;
    const SweepOptions options{.replace = flags.shared.force,
                               .watcher = terminal_watcher(out, runs, bar),
                               .work = [&](RunQueue& queue) { crew.empty(queue, context); }};
    const SweepEnd end = sweep_into_folder(out, context, execution, options);
    bar.reset();
    print_end(out, context, end);
    return interrupt_status();
}

}  // namespace

Command sweep_command() {
    const auto flags = std::make_shared<SweepFlags>();
    Command command{
        .name = "sweep",
        .help = "Run a scenario over many values and seeds, and report what matters",
        .examples =
            "throng sweep rout --vary white.count=40:60:5 --seeds 20 --out out/numbers\n"
            "throng sweep rout --design sobol --samples 64 --vary '*.switch=1:2' \\\n"
            "    --vary '*.kill=2:3' --out out/nerve\n"
            "throng sweep force-ratio --out out/force",
        .action = [flags] { return run_sweep(*flags); }};
    add_experiment_flags(command, flags->shared);
    command.flags.insert(
        command.flags.begin() + 2,
        {{"--design", "NAME",
          "grid (every combination; the default), lhs (a Latin hypercube) or\n"
          "sobol (which ranks the parameters). The last two take PATH=LOW:HIGH",
          &flags->design},
         {"--samples", "N", "The points of lhs; sobol makes N times (axes + 2)", &flags->samples},
         {"--series", "", "Also keep each run's metrics over time", &flags->series}});
    return command;
}

}  // namespace throng::cli
