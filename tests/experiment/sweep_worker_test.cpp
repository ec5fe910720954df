#include "throng/experiment/sweep/sweep_worker.h"

#include <cmath>

#include "support/checks.h"
#include "throng/experiment/request.h"
#include "throng/scenario/built_in.h"

namespace throng::test {
namespace {

/// Each run follows another seed's, the first after one that was broken off.
void expect_runs_as_if_alone(Request request) {
    request.sets.push_back({"steps", "6", "--steps"});
    request.seeds = {3, "--seeds"};
    std::vector<std::string> notes;
    const ExecutionOptions execution = resolved({2});
    const SweepContext context(Plan(make_experiment(request, notes)), execution, notes);
    SweepWorker sweep_worker(context, execution);
    EXPECT_FALSE(sweep_worker.perform(1, [asked = 0]() mutable { return ++asked < 4; }));
    for (std::int64_t run = 0; run < context.plan().runs(); ++run) {
        const RunResult result =
            sweep_worker.perform(run, [] { return true; }).value_or(RunResult{});
        const auto alone = context.start(run, execution);
        while (!alone->is_over()) alone->step();
        ASSERT_EQ(result.hash, alone->hash_text()) << run << result.error;
        auto outcome = result.outcomes.begin();
        for (const auto& [name, value] : alone->metrics())
            EXPECT_THAT(*outcome++, testing::NanSensitiveDoubleEq(value.value_or(NAN))) << name;
    }
}

TEST(SweepWorkers, ReplicatesOfEachBuiltInScenarioEqualRunsStartedAlone) {
    for (const BuiltInScenario& scenario : built_in_scenarios()) {
        if (scenario.name.starts_with("million")) continue;
        SCOPED_TRACE(scenario.name);
        expect_runs_as_if_alone(read_request(std::string(scenario.name)));
    }
}

TEST(SweepWorkers, NoFieldObstacleOrValueIsLeftOverFromTheRunBefore) {
    Request request = read_request("rout");
    request.sets = {{"fields.background", "true", "--set"},
                    {"fields.update_every", "4", "--set"},
                    {"obstacles.count", "5", "--set"}};
    request.axes = {parse_vary("white.count=20,30", "--vary")};
    expect_runs_as_if_alone(request);
}

TEST(SweepWorkers, NothingThatAnEventDidIsLeftOverFromTheRunBefore) {
    for (const char* event :
         {"{at=0, add={species='white', count=300}}", "{every=2, add={species='black', count=9}}",
          "{at=2, remove={species='white', count=9, dead=true}}", "{at=2, set.white.speed=0.2}",
          "{at=2, set.white.count=70}", "{when='white.alive > 0', for=5, stop=true}"}) {
        SCOPED_TRACE(event);
        Request request = read_request("rout");
        request.sets = {{"events.change", event, "--set"}};
        expect_runs_as_if_alone(request);
    }
}

}  // namespace
}  // namespace throng::test
