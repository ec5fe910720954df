// What every model owes its front ends: edits, saving and sameness.

#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>

#include "bugs1991/runs.h"
#include "support/checks.h"
#include "throng/formats/checkpoint.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string saved(const Simulation& simulation) {
    std::string bytes;
    ByteWriter writer([&](std::string_view piece) { bytes += piece; });
    simulation.save(writer);
    return bytes;
}

std::unique_ptr<Simulation> loaded(const Settings& settings, std::string_view bytes,
                                   const ExecutionOptions& execution = {}) {
    ByteReader reader(bytes);
    auto simulation = checked_model(settings).load(settings, reader, execution);
    EXPECT_EQ(reader.remaining(), 0);
    return simulation;
}

TEST(Bugs1991, HasItsGoldenHashOnAnyThreadsAndTarget) {
    for (const std::string& simd : simd_targets()) {
        for (const int threads : {1, 3}) {
            EXPECT_EQ(run_bugs({}, 300, {threads, simd})->hash(), 0x3ff2b740256c495aU);
            EXPECT_EQ(run_bugs({"count=40", "grid=50"}, 100, {threads, simd})->hash(),
                      0x751cffb843913cadU);
        }
    }
}

TEST(Bugs1991, RefusesAGpuAndValuesOutOfRange) {
    const ExecutionOptions gpu{.device = "cuda"};
    const auto simulation = run_bugs();
    EXPECT_THAT(refusal([&] { run_bugs({}, 0, gpu); }), HasSubstr("use the device 'cpu'"));
    EXPECT_THAT(refusal([&] { loaded(simulation->settings(), saved(*simulation), gpu); }),
                HasSubstr("use the device 'cpu'"));
    for (const std::string change : {"grid=3", "grid=1025", "count=201", "switch=0.5", "kill=0"}) {
        EXPECT_THAT(refusal([&] { run_bugs({change}); }),
                    HasSubstr("--set: bugs." + change.substr(0, change.find('='))));
    }
}

TEST(Bugs1991, AResumedRunEndsAtTheSameHash) {
    for (const int pause : {0, 1, 70}) {
        const auto whole = run_bugs({"count=20"}, pause);
        whole->apply({pause, AddAgents{"black", {{32, 0, 0}}}});
        whole->apply({pause, SetParameter{"bugs.quirks.reversed_y", false}});
        const auto resumed =
            loaded(parse_scenario(write_scenario(whole->settings()), "saved"), saved(*whole));
        while (whole->steps_taken() < 120) whole->step();
        while (resumed->steps_taken() < 120) resumed->step();
        EXPECT_EQ(resumed->hash(), whole->hash());
        EXPECT_EQ(resumed->frame().species[0].positions, whole->frame().species[0].positions);
    }
}

// The sample is what `throng run bugs-1991 --set count=12 --steps 70 --out DIR` once wrote.
TEST(Bugs1991, ASampleCheckpointOpensAndGoesOn) {
    std::ifstream file(source_path("tests/samples/bugs-1991-v2.throng"), std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const Checkpoint checkpoint = parse_checkpoint(bytes, "sample");
    const auto simulation = loaded(parse_scenario(checkpoint.scenario, "sample"), checkpoint.state);
    EXPECT_EQ(simulation->steps_taken(), 70);
    EXPECT_GT(simulation->frame().species[0].dead + simulation->frame().species[1].dead, 0);
    simulation->step();
    EXPECT_EQ(simulation->hash(), run_bugs({"count=12"}, 71)->hash());
}

TEST(Bugs1991, ADamagedStateIsRefusedOrRunsSafely) {
    const auto simulation = run_bugs({}, 5);
    const std::string bytes = saved(*simulation);
    const auto verdict = [&](const std::string& damaged) {
        return refusal([&] {
            ByteReader reader(damaged);
            const auto opened = find_model("bugs-1991").load(simulation->settings(), reader, {});
            opened->step();
            opened->metrics();
        });
    };
    const auto with = [&](std::size_t offset, auto value) {
        std::string damaged = bytes;
        std::memcpy(damaged.data() + offset, &value, sizeof value);
        return verdict(damaged);
    };
    EXPECT_THAT(with(0, 2), HasSubstr("has version 2"));
    EXPECT_THAT(with(8, -1), HasSubstr("step is out of range"));
    EXPECT_THAT(with(12, 2), HasSubstr("id is too high"));
    EXPECT_THAT(with(24, 201), HasSubstr("too many agents"));
    EXPECT_THAT(with(32, 1), HasSubstr("out of order"));
    EXPECT_THAT(with(36, 32.5), HasSubstr("outside the world"));
    EXPECT_THAT(with(44, std::nan("")), HasSubstr("outside the world"));
    EXPECT_THAT(with(52, '\3'), HasSubstr("mood"));
    EXPECT_THAT(with(53, 2.0), HasSubstr("heading"));
    EXPECT_THAT(with(69, -1.0), HasSubstr("speed"));
    for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
        EXPECT_THAT(verdict(bytes.substr(0, offset)), HasSubstr("ends too early"));
        EXPECT_NO_THROW(with(offset, '\xff'));
    }
}

TEST(Bugs1991, AgentsAreAddedMovedAndRemoved) {
    const auto simulation = run_bugs();
    simulation->apply({0, RemoveAgents{"white", {2, 0, 2}}});
    simulation->apply({0, AddAgents{"white", {{1, 2, 0}}, {{0, -1e300, 0}}}});
    simulation->apply({0, MoveAgents{"white", {1}, {{32, 0, 0}}}});
    const SpeciesFrame white = simulation->frame().species[1];
    EXPECT_THAT(white.ids, ElementsAre(1, 3));
    EXPECT_THAT(white.positions, ElementsAre(32, 0, 1, 2));
    EXPECT_THAT(white.headings, ElementsAre(1, 0, 0, -1));
    EXPECT_EQ(white.dead, 0);
}

TEST(Bugs1991, AnEditedParameterActsAsIfSetFromTheStart) {
    const auto simulation = run_bugs();
    simulation->apply({0, SetParameter{"bugs.switch", 1.5}});
    while (simulation->steps_taken() < 50) simulation->step();
    EXPECT_EQ(simulation->settings().get("bugs.switch").number(), 1.5);
    EXPECT_EQ(simulation->hash(), run_bugs({"switch=1.5"}, 50)->hash());
    EXPECT_NE(simulation->hash(), run_bugs({}, 50)->hash());
}

TEST(Bugs1991, ARefusedEditChangesNothing) {
    const auto simulation = run_bugs();
    const Point inside{1, 1, 0};
    const std::vector<std::pair<Edit, std::string>> edits{
        {{1, SetParameter{"bugs.kill", 5}}, "cannot act at step 0"},
        {{0, SetParameter{"bugs.grid", 64}}, "needs a restart"},
        {{0, SetParameter{"bugs.kil", 5}}, "did you mean 'kill'"},
        {{0, AddAgents{"whit", {inside}}}, "did you mean 'white'"},
        {{0, AddAgents{"white", std::vector(198, inside)}}, "room for 197 more"},
        {{0, AddAgents{"white", {inside, {1, 33, 0}}}}, "outside the world"},
        {{0, AddAgents{"white", {inside}, {{NAN, 0, 0}}}}, "must be finite"},
        {{0, AddAgents{"white", {inside}, {inside, inside}}}, "one each"},
        {{0, MoveAgents{"black", {0, 1}, {inside}}}, "one each"},
        {{0, MoveAgents{"black", {0, 1}, {inside, {NAN, 1, 0}}}}, "outside the world"},
        {{0, RemoveAgents{"black", {0, 3}}}, "no living black has the id 3"},
    };
    for (const auto& edit : edits)
        EXPECT_THAT(refusal([&] { simulation->apply(edit.first); }), HasSubstr(edit.second));
    EXPECT_EQ(simulation->hash(), run_bugs()->hash());
    EXPECT_EQ(write_scenario(simulation->settings()), write_scenario(run_bugs()->settings()));
}

}  // namespace
}  // namespace throng::test
