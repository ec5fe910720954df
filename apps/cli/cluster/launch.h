#pragma once

#include <functional>
#include <string>

#include "scenario_flags.h"
#include "throng/experiment/run_set.h"

namespace throng::cli {

/// This process's place among those that mpirun or srun started together.
struct Launch {
    int rank = 0;
    int ranks = 1;
};

/// From the environment, without MPI.
Launch find_launch();

/// For a problem that every rank finds. Rank 0 throws InputError. The others get the status 0,
/// since the launcher would answer their failure by ending rank 0 unheard.
int refuse_once(const Launch& launch, const std::string& problem);

/// Calls `sweep`, which returns an exit status and never throws. Of several ranks only rank 0
/// does; the others work for it, and then return the same status.
int run_as_launched(const std::function<int()>& sweep);

/// Who performs the runs of a sweep or a fit: this process's threads, and the other ranks if there
/// are any.
class Crew {
public:
    explicit Crew(const ScenarioFlags& flags);

    /// What this process may use, resolved.
    const ExecutionOptions& execution() const { return execution_; }

    /// With `tells`, it says how several ranks shared the runs.
    void empty(RunQueue& queue, const RunSet& runs, bool tells = true) const;

private:
    ExecutionOptions asked_;
    ExecutionOptions execution_;
};

}  // namespace throng::cli
