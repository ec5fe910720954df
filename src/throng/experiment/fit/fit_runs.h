#pragma once

#include <memory>
#include <string>
#include <vector>

#include "throng/experiment/fit/observed.h"
#include "throng/experiment/run_set.h"
#include "throng/scenario/film/filming.h"
#include "throng/scenario/scenario_run.h"

namespace throng {

class SharedInputs;

/// All that another rank needs to perform a round of a fit.
struct FitRound {
    Settings settings;  ///< run i has its seed + 1 + i
    InputFiles files;
    Filming filming;
    std::int64_t frames = 0;
    FitTarget target;
    std::vector<std::string> paths;
    std::int64_t first_run = 0;
    std::vector<Value::List> values;  ///< for each run from the first, one for each path
};

/// `settings` with a value for each path. Throws InputError.
Settings with_values(Settings settings, const std::vector<std::string>& paths,
                     const Value::List& values);

/// A run's outcomes are those of discrepancy_from().
class FitRuns final : public RunSet {
public:
    FitRuns(FitRound round, const ExecutionOptions& execution);
    ~FitRuns() override;

    const FitRound& round() const { return round_; }

    /// Throws InputError or Cancelled.
    Film film_of(std::int64_t run, const ExecutionOptions& execution,
                 const std::function<bool()>& go_on) const;

    Worker worker(const ExecutionOptions& execution) const override;
    int runs_at_once() const override { return runs_at_once_; }

private:
    std::int64_t seed_of(std::int64_t run) const;

    FitRound round_;
    std::unique_ptr<SharedInputs> inputs_;
    int runs_at_once_;
};

}  // namespace throng
