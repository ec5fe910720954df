#include "throng/experiment/fit/fit_runs.h"

#include <algorithm>
#include <utility>

#include "throng/experiment/shared_inputs.h"

namespace throng {
namespace {

/// How many runs' films fit into half of the memory.
int films_at_once(const FitRound& round, const ExecutionOptions& execution) {
    const Value& count = round.settings.get("species." + round.filming.species + ".count");
    const double bytes = static_cast<double>(round.frames) *
                         (200 + 28 * (count.is_number() ? count.number() : 1000));
    return static_cast<int>(std::clamp<double>(
        static_cast<double>(execution.memory_bytes) / 2 / bytes, 1, execution.threads));
}

}  // namespace

Settings with_values(Settings settings, const std::vector<std::string>& paths,
                     const Value::List& values) {
    std::vector<Settings::Given> given;
    given.reserve(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i)
        given.push_back({paths[i], values[i], "the fit"});
    settings.give(given);
    return settings;
}

FitRuns::FitRuns(FitRound round, const ExecutionOptions& execution)
    : round_(std::move(round)),
      inputs_(std::make_unique<SharedInputs>(execution.memory_bytes, round_.files)),
      runs_at_once_(films_at_once(round_, execution)) {}

FitRuns::~FitRuns() = default;

std::int64_t FitRuns::seed_of(std::int64_t run) const {
    const auto first = static_cast<std::uint64_t>(round_.settings.get("seed").whole());
    return static_cast<std::int64_t>((first + 1 + static_cast<std::uint64_t>(run)) & INT64_MAX);
}

Film FitRuns::film_of(std::int64_t run, const ExecutionOptions& execution,
                      const std::function<bool()>& go_on) const {
    Settings settings =
        with_values(round_.settings, round_.paths,
                    round_.values.at(static_cast<std::size_t>(run - round_.first_run)));
    settings.set("seed", seed_of(run), "the fit");
    return film_run(*ScenarioRun::start(settings, *inputs_, execution), round_.filming,
                    round_.frames, go_on);
}

RunSet::Worker FitRuns::worker(const ExecutionOptions& execution) const {
    return [this, execution](std::int64_t run,
                             const std::function<bool()>& go_on) -> std::optional<RunResult> {
        RunResult result{.run = run, .seed = seed_of(run)};
        try {
            result.outcomes = discrepancy_from(round_.target, film_of(run, execution, go_on));
        } catch (const Cancelled&) {
            return std::nullopt;
        } catch (const InputError& error) {
            result.error = error.what();
        }
        return result;
    };
}

}  // namespace throng
