#include "support/scenes.h"
#include "throng/agents/setup/setup.h"
#include "throng/agents/step/step.h"

namespace throng::test {
namespace {

class CountingDevice : public Device {
public:
    CountingDevice() : Device(resolved({1})) {}

    void* allocate(std::size_t size) override {
        bytes += size;
        return Device::allocate(size);
    }

    std::size_t bytes = 0;
};

/// The bytes that a run's arrays take by its second step, and in the thirty steps after that.
std::pair<std::size_t, std::size_t> allocated(const Settings& settings) {
    GivenInputs inputs;
    const Engine engine = start_engine(settings, inputs, {1});
    CountingDevice device;
    State state(device, engine.model);
    for (std::size_t species = 0; species < state.populations.size(); ++species)
        state.replace_agents(engine.model, species, {device, *engine.agents(species)});
    for (int i = 0; i < 2; ++i) step(engine.model, engine.environment, state);
    const std::size_t at_first = device.bytes;
    for (int i = 0; i < 30; ++i) step(engine.model, engine.environment, state);
    return {at_first, device.bytes - at_first};
}

TEST(Memory, ASteadyStepTakesNoMore) {
    EXPECT_EQ(
        allocated(school({"shark.count=9", "catch_range=1", "update_neighborhood_every=4"})).second,
        0);
    for (const char* fields : {"method=pairs", "method=grid", "background=true"})
        EXPECT_EQ(allocated(built_in("rout", {fields, "cell=1"})).second, 0) << fields;
}

TEST(Memory, FollowsTheAgentsAndNotTheArea) {
    for (const char* size : {"size=[300,300]", "size=[1e6,1e6]"})
        EXPECT_LT(allocated(school({size, "fish.count=20000"})).first, 50 * 20000) << size;
}

}  // namespace
}  // namespace throng::test
