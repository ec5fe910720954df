#include "throng/experiment/sweep/result_store.h"

#include <unistd.h>

#include "support/checks.h"
#include "throng/experiment/request.h"
#include "throng/experiment/sweep/results.h"
#include "throng/experiment/sweep/sweep_worker.h"

namespace throng::test {
namespace {

TEST(ResultStore, OverANetworkItNeedsNoSharedMemoryAndCommitsInBatches) {
    namespace fs = std::filesystem;
    const fs::path folder = testing::TempDir() + "throng-store-" + std::to_string(getpid());
    fs::create_directories(folder);
    std::vector<std::string> notes;
    Request request{.scenario = {"a.toml", "steps = 2\nspecies.a.count = 3\n"}, .series = true};
    request.seeds = {3, "--seeds"};
    const SweepContext context(Plan(make_experiment(request, notes)), {1}, notes);
    SweepWorker sweep_worker(context, {1});
    {
        ResultStore store(folder, context, FileSystem::shared);
        const auto add = [&](std::int64_t run) {
            store.add(sweep_worker.perform(run, [] { return true; }).value_or(RunResult()));
        };
        add(0);
        EXPECT_EQ(Results(folder).count(), 1);
        add(1);
        store.commit();
        EXPECT_EQ(Results(folder).count(), 2);
        add(2);
        EXPECT_FALSE(fs::exists(folder / "results.sqlite-shm"));
        EXPECT_FALSE(fs::exists(folder / "results.sqlite-wal"));
    }
    EXPECT_EQ(Results(folder).series(2).steps.size(), 2);
    EXPECT_EQ(file_system_of("/proc"), FileSystem::shared);  // as is any kind that is not known
    fs::remove_all(folder);
}

}  // namespace
}  // namespace throng::test
