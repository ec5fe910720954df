#include "throng/scenario/gpu_check.h"

#include "support/scenes.h"

namespace throng::test {
namespace {

/// The model of agents, whose "GPU" is the processor with fish that are faster by `excess`.
ModelType with_stand_in(double excess) {
    const ModelType& real = find_model("agents");
    ModelType model = real;
    model.start = [&real](const Settings& settings, Inputs& inputs, const ExecutionOptions&) {
        return real.start(settings, inputs, {1});
    };
    model.load = [&real, excess](Settings settings, ByteReader& reader,
                                 const ExecutionOptions& execution) {
        settings.set("species.fish.speed", execution.device == "cpu" ? 1 : 1 + excess, "the card");
        return real.load(settings, reader, {1});
    };
    return with_gpu_check(model);
}

class GpuCheck : public testing::Test {
protected:
    const Settings settings = school({"fish.speed=1"});
    const ExecutionOptions gpu{.threads = 1, .device = "cuda"};
    GivenInputs inputs;
};

TEST_F(GpuCheck, PassesTheSameBitsAndLeavesTheRunAsItWas) {
    const auto started = with_stand_in(0).start(settings, inputs, gpu);
    EXPECT_EQ(started->steps_taken(), 0);
    EXPECT_EQ(run(*started, 3).hash(), run(*start(settings), 3).hash());

    // No file holds a Python rule, so the trial goes without it.
    const Settings steered = changed(settings, {"python_rules=['fish']"});
    const std::string state = saved(*started);
    ByteReader reader(state);
    EXPECT_EQ(with_stand_in(0).load(steered, reader, gpu)->hash(), started->hash());
    EXPECT_EQ(reader.remaining(), 0);
}

TEST_F(GpuCheck, RefusesOtherBitsAtTheStartAndOnResuming) {
    const ModelType faulty = with_stand_in(0x1p-22);
    EXPECT_THAT(refusal([&] { faulty.start(settings, inputs, gpu); }),
                testing::HasSubstr("does not give the processor's bits: a trial of step 1 "));
    const std::string state = saved(run(*faulty.start(settings, inputs, {1}), 4));
    ByteReader reader(state);
    EXPECT_THAT(refusal([&] { faulty.load(settings, reader, gpu); }),
                testing::HasSubstr("a trial of step 5 "));
}

}  // namespace
}  // namespace throng::test
