#include "cluster/launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "parts.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/experiment/cluster/rank_leader.h"
#include "throng/formats/number_text.h"
#include "throng/io/memory.h"

namespace throng::cli {
namespace {

/// Set while this process is rank 0 of several.
Ranks* led_ranks = nullptr;

std::optional<int> number_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value ? read_whole<int>(value) : std::nullopt;
}

}  // namespace

Launch find_launch() {
    if (number_in("THRONG_NO_MPI") == 1) return {};
    // Slurm comes last, since an mpirun within a job uses srun to start its own helpers. Its
    // SLURM_NTASKS would not do: a batch script has that too, and is one process.
    for (const auto& [rank_name, ranks_name] :
         {std::pair("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
          {"PMI_RANK", "PMI_SIZE"},
          {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}) {
        const std::optional<int> rank = number_in(rank_name);
        const std::optional<int> ranks = number_in(ranks_name);
        if (rank && ranks && *rank >= 0 && *rank < *ranks) return {*rank, *ranks};
    }
    return {};
}

int refuse_once(const Launch& launch, const std::string& problem) {
    if (launch.rank == 0) throw InputError(problem);
    return 0;
}

int run_as_launched(const std::function<int()>& sweep) {
    const Launch launch = find_launch();
    if (launch.ranks == 1) return sweep();
    if (!has_mpi()) {
        return refuse_once(
            launch,
            fmt::format("this program was built without MPI, so its {} ranks cannot share the "
                        "runs; build it with `./dev build mpi`, or start one process. If the tasks "
                        "have a folder each, set THRONG_NO_MPI=1",
                        launch.ranks));
    }
    const std::unique_ptr<Ranks> ranks = start_mpi();
    if (ranks->count() != launch.ranks) {
        return refuse_once(launch, fmt::format("{} ranks were started, but {} sees {}; use that "
                                               "library's own mpirun, or give srun --mpi=pmix",
                                               launch.ranks, mpi_name(), ranks->count()));
    }
    if (ranks->own() != 0) {
        // A scheduler's signal reaches every rank, and rank 0 needs the others to end in order.
        catch_interrupts();
        return follow_rank_0(*ranks, usable_memory());
    }
    led_ranks = ranks.get();
    const int status = sweep();
    led_ranks = nullptr;
    dismiss_ranks(*ranks, status);
    return status;
}

Crew::Crew(const ScenarioFlags& flags) : asked_(chosen_execution(flags)), execution_(asked_) {
    if (!led_ranks) return;
    // What the user left open, each rank decides for its own node.
    asked_.threads = static_cast<int>(flags.threads.value_or(0));
    asked_.simd = flags.simd.value_or("");
    execution_ = execution_of_rank(asked_, led_ranks->node());
}

void Crew::empty(RunQueue& queue, const RunSet& runs, bool tells) const {
    if (!led_ranks || queue.left() == 0) {
        run_on_threads(runs, queue, execution_);
        return;
    }
    RankLeader leader(*led_ranks, runs, asked_);
    if (!tells) {
        leader.run(queue);
        return;
    }
    tell(fmt::format("throng: {} ranks with {} threads in all", led_ranks->count(),
                     leader.threads()));
    const std::vector<std::int64_t> done = leader.run(queue);
    const auto [least, most] = std::minmax_element(done.begin(), done.end());
    tell(fmt::format("throng: the ranks each did {} to {} runs", *least, *most));
}

}  // namespace throng::cli
