#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "throng/experiment/ramp/ramp.h"
#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep/sweep.h"

namespace throng {

/// Throws InputError, with a suggestion, for an entry of Experiment::metrics that the runs do not
/// measure, and for a mistake in a reference or in what winning is. Call it before the first run.
/// For a ramp, `measures` has no events.
void check_report(const Plan& plan, const Measures& measures);

// Each of these writes report.html and figures/*.svg into `folder`, removes the figures of an
// earlier report, and returns what the data show, a plain sentence each.

/// A few runs are repeated for their pictures, unless `go_on` says no.
std::vector<std::string> write_sweep_report(const std::filesystem::path& folder,
                                            const SweepContext& context, const Results& results,
                                            const ExecutionOptions& execution,
                                            const std::function<bool()>& go_on);

std::vector<std::string> write_ramp_report(const std::filesystem::path& folder, const Plan& plan,
                                           const RampResults& ramp);

struct SweepOptions {
    bool replace = false;  ///< the results that the folder holds
    SweepWatcher watcher;
    /// Empties the queue in place of the machine's threads, as a cluster does.
    std::function<void(RunQueue&)> work;
};

struct SweepEnd {
    std::int64_t done = 0;  ///< the failed included; fewer than planned if the watcher stopped it
    std::int64_t failures = 0;
    std::vector<std::string> answers;  ///< the report's sentences
};

/// Does the runs that the folder lacks, and writes its tables and, unless stopped, its report.
/// Throws InputError, and changes nothing, if the folder holds other results.
SweepEnd sweep_into_folder(const std::filesystem::path& folder, const SweepContext& context,
                           const ExecutionOptions& execution, const SweepOptions& options = {});

}  // namespace throng
