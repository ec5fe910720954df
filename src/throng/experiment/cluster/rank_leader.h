#pragma once

#include <cstdint>
#include <vector>

#include "throng/experiment/cluster/ranks.h"
#include "throng/experiment/run_set.h"

namespace throng {

/// A rank's part of its node, resolved. `asked.threads` is 0 unless the user chose a number.
ExecutionOptions execution_of_rank(ExecutionOptions asked, const Ranks::Node& node);

/// Rank 0 of a sweep or a fit, which hands out the runs and alone keeps their results.
class RankLeader {
public:
    /// Sends the runs and their input files, and waits until every rank is ready. `asked` is
    /// as for execution_of_rank(). Throws if one cannot start.
    RankLeader(Ranks& ranks, const RunSet& runs, const ExecutionOptions& asked);

    /// Of all ranks together.
    int threads() const;

    /// Empties the queue with all ranks, this one too. Returns how many runs each finished.
    std::vector<std::int64_t> run(RunQueue& queue);

private:
    Ranks* ranks_;
    const RunSet* runs_;
    ExecutionOptions execution_;
    std::vector<int> threads_;  // by rank
};

/// Rank 0's last act, whatever came before: the others end, with this status.
void dismiss_ranks(Ranks& ranks, int status);

/// The whole life of a rank other than 0: it performs the runs that it is given, touches no file
/// and prints nothing. `memory_bytes` is its node's. Returns the status that rank 0 ends with.
int follow_rank_0(Ranks& ranks, std::uint64_t memory_bytes);

}  // namespace throng
