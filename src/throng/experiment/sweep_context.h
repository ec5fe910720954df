#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "throng/experiment/plan.h"
#include "throng/experiment/run_set.h"
#include "throng/scenario/scenario_run.h"

namespace throng {

class SharedInputs;

/// A plan that has been tried, with its input files. Any number of threads may use it at once.
class SweepContext final : public RunSet {
public:
    /// Reads the input files that `files` lacks, and tries each axis's values and the design's
    /// corners on the scenario. Warnings for the user are added to `notes`. Throws InputError.
    SweepContext(Plan plan, const ExecutionOptions& execution, std::vector<std::string>& notes,
                 InputFiles files = {});
    ~SweepContext() override;

    const Plan& plan() const { return plan_; }
    const Measures& measures() const { return measures_; }
    SharedInputs& inputs() const { return *inputs_; }

    Worker worker(const ExecutionOptions& execution) const override;
    int runs_at_once() const override { return runs_at_once_; }

    /// A run at step 0, for one who wants to watch it. Throws InputError.
    std::unique_ptr<ScenarioRun> start(std::int64_t run, const ExecutionOptions& execution) const;

private:
    Plan plan_;
    std::unique_ptr<SharedInputs> inputs_;
    Measures measures_;
    int runs_at_once_ = 1;
};

}  // namespace throng
