#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "cluster/launch.h"
#include "command.h"
#include "experiments/experiment_flags.h"
#include "experiments/summaries.h"
#include "terminal.h"
#include "throng/experiment/ramp/ramp_folder.h"
#include "throng/experiment/ramp/ramp_seeds.h"
#include "throng/report/report.h"

namespace throng::cli {
namespace {

struct RampFlags {
    ExperimentFlags shared;
    std::optional<std::int64_t> hold;
};

RampSchedule make_schedule(const RampFlags& flags) {
    Request request = make_request(flags.shared);
    if (flags.hold) request.hold = {*flags.hold, "--hold"};
    std::vector<std::string> notes;
    RampSchedule schedule(load_experiment(request), notes);
    warn(notes);
    return schedule;
}

/// What became of the seeds.
struct RampTally {
    std::int64_t finished = 0;
    std::int64_t failed = 0;
    std::int64_t stopped = 0;
    std::int64_t first_stopped_seed = 0;
    std::string first_stop;  ///< the event, and when

    void add(const RampRun& run) {
        constexpr std::int64_t failures_told = 5;
        ++finished;
        if (!run.error.empty() && ++failed <= failures_told)
            tell(fmt::format("throng: seed {} failed: {}", run.seed, run.error));
        if (run.stopped_by.empty() || (++stopped > 1 && run.seed > first_stopped_seed)) return;
        first_stopped_seed = run.seed;
        first_stop = fmt::format(
            "'{0}' ended seed {1} at step {2}; to go on, give --set events.{0}.stop=false",
            run.stopped_by, run.seed, run.steps);
    }
};

std::vector<RampFrame> fill_folder(RampFolder& folder, const RampSchedule& schedule,
                                   const SweepContext& context, const ExecutionOptions& execution,
                                   RampTally& tally) {
    const double all_steps =
        static_cast<double>(schedule.steps()) * static_cast<double>(schedule.experiment().seeds);
    ProgressBar bar("step", 0, static_cast<std::int64_t>(std::min(all_steps, 0x1p62)));
    RampHost host{folder.finished_seeds()};
    tally.finished = std::ssize(host.finished_seeds);
    if (tally.finished > 0) {
        tell(fmt::format("throng: going on after {} of {} seeds", tally.finished,
                         schedule.experiment().seeds));
    }
    host.finish = [&](const RampRun& run) {
        folder.add(run);
        if (!run.error.empty()) bar.erase();
        tally.add(run);
    };
    host.go_on = [&](std::int64_t steps) {
        bar.show(steps);
        return interrupt_status() == 0;
    };
    return run_seeds(schedule, context, execution, host);
}

int run_ramp(const RampFlags& flags) {
    if (const Launch launch = find_launch(); launch.ranks > 1) {
        return refuse_once(launch,
                           "ramp: only `throng sweep` shares its work among ranks; start one "
                           "process, or set THRONG_NO_MPI=1 if each has its own --out");
    }
    const ExecutionOptions execution = chosen_execution(flags.shared.values);
    const RampSchedule schedule = make_schedule(flags);
    const Experiment& experiment = schedule.experiment();
    std::vector<std::string> notes;
    const SweepContext context(schedule.plan(), execution, notes);
    schedule.check(*context.start(0, execution));
    const std::vector<std::string>& metrics = context.measures().metrics;
    check_report(context.plan(), {.metrics = metrics, .infos = context.measures().infos});
    warn(notes);
    if (!flags.shared.out) throw InputError("ramp: the results need a folder; add --out DIR");
    const std::string& out = *flags.shared.out;

    catch_interrupts();
    RampFolder folder(out, schedule, context, flags.shared.force);
    RampTally tally;
    std::vector<RampFrame> frames = fill_folder(folder, schedule, context, execution, tally);
    if (tally.stopped > 0) {
        warn(fmt::format("{} of {} seeds lack their last holds: the event {}", tally.stopped,
                         tally.finished, tally.first_stop));
    }
    const bool has_rows = folder.seeds_with_rows() > 0;
    if (tally.finished < experiment.seeds) {
        tell(fmt::format("throng: stopped after {} of {} seeds; {}", tally.finished,
                         experiment.seeds,
                         has_rows ? "they are kept, and the same command without --force goes on"
                                  : "nothing was written"));
        if (!has_rows || folder.replaces()) return interrupt_status();
    }
    if (!has_rows)
        throw std::runtime_error("no seed lasted through its first hold, so nothing was written");

    RampResults results = folder.finish();
    results.frames = std::move(frames);
    const std::vector<std::string> findings = write_ramp_report(out, context.plan(), results);
    if (tally.finished == experiment.seeds) folder.forget_journal();
    print(readable_ramp(experiment, results) + "\n");
    for (const std::string& finding : findings) print(finding + "\n");
    print(fmt::format("\nResults are in {}; open report.html\n", out));
    if (tally.failed > 0 && interrupt_status() == 0)
        throw std::runtime_error(
            fmt::format("{} of {} seeds failed", tally.failed, tally.finished));
    return interrupt_status();
}

}  // namespace

Command ramp_command() {
    const auto flags = std::make_shared<RampFlags>();
    Command command{
        .name = "ramp",
        .help = "Move a parameter up and back down within one run, to show hysteresis",
        .examples =
            "throng ramp couzin --vary orientation=1:5:9 --hold 1000 --seeds 10 --out out/loop\n"
            "throng ramp couzin-loop --seeds 4 --out out/memory",
        .action = [flags] { return run_ramp(*flags); }};
    add_experiment_flags(command, flags->shared);
    std::erase_if(command.flags, [](const Flag& flag) { return flag.name == "--steps"; });
    command.flags.insert(
        command.flags.begin() + 2,
        {"--hold", "STEPS", "How long each value is held; the second half is averaged",
         &flags->hold});
    return command;
}

}  // namespace throng::cli
