#include <fmt/core.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "experiments/experiment_flags.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/experiment/plan.h"
#include "throng/experiment/request.h"
#include "throng/experiment/sweep/results.h"
#include "throng/scenario/built_in.h"

namespace throng::cli {
namespace {

/// `file` is the experiment's, which a sweep keeps beside its results.
void warn_of_another_release(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.parent_path();
    std::error_code ignored;
    if (file.filename() != "experiment.toml" || !exists(folder / results_name, ignored)) return;
    std::string release;
    try {
        release = Results(folder).release();
    } catch (const std::runtime_error& error) {
        warn(fmt::format("cannot tell which release made this sweep: {}", error.what()));
        return;
    }
    if (release == version()) return;
    warn(fmt::format(
        "throng {} made this sweep, and this is {}. The engine differs, so the run has the row's "
        "seed and values, but may not reach its hash and figures",
        release, version()));
}

Plan plan_in(const std::optional<std::string>& sweep) {
    const ScenarioSource source = sweep ? find_experiment(*sweep) : ScenarioSource();
    std::optional<Request> request = sweep ? parse_request(source) : std::nullopt;
    if (!request)
        throw InputError("--row: give a sweep's folder or experiment file, in place of a scenario");
    if (request->hold) {
        throw InputError(
            "--row: this is a ramp; to repeat a seed, give DIR/scenario.toml --replay DIR --seed "
            "N");
    }
    warn_of_another_release(source.name);
    std::vector<std::string> told_by_the_sweep;
    return Plan(make_experiment(*request, told_by_the_sweep));
}

void choose_row(std::int64_t run, std::optional<std::string>& scenario, ScenarioFlags& values) {
    const Plan plan = plan_in(scenario);
    if (run < 0 || run >= plan.runs()) {
        throw InputError(
            fmt::format("--row: this sweep has the runs 0 to {}, not {}", plan.runs() - 1, run));
    }
    std::vector<std::string> sets = plan.experiment().sets;
    for (std::string& set : plan.assignments(plan.values_at(plan.point_of(run))))
        sets.push_back(std::move(set));
    sets.push_back(fmt::format("seed={}", plan.seed_of(run)));
    values.sets.insert(values.sets.begin(), sets.begin(), sets.end());  // the user's own win
    scenario = plan.experiment().scenario;
}

}  // namespace

void add_row_flag(Command& command, std::optional<std::string>& scenario, ScenarioFlags& values) {
    const auto row = std::make_shared<std::optional<std::int64_t>>();
    command.flags.push_back({"--row", "RUN",
                             "Take the seed and values of this run of a sweep; SCENARIO is then\n"
                             "the sweep's folder or experiment",
                             row.get()});
    command.action = [row, &scenario, &values, action = std::move(command.action)] {
        if (*row) choose_row(**row, scenario, values);
        return action();
    };
}

}  // namespace throng::cli
