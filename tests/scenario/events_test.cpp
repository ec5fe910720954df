#include <fmt/core.h>

#include <cstring>

#include "support/property.h"
#include "support/scenes.h"
#include "throng/scenario/scenario_run.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Played = std::unique_ptr<ScenarioRun>;

/// Its events start on line 10.
constexpr const char* pond = R"(world.size = [60, 40]
vars = { v = 0.25, side = 60 }
obstacles.discs = [[30, 20, 5]]
[species.fish]
count = 30
speed = "= v"
school.sensory_range = 5
[species.eel]
like = "fish"
)";

Played play(const Settings& settings, const ExecutionOptions& execution = {1}) {
    GivenInputs inputs;
    return ScenarioRun::start(settings, inputs, resolved(execution));
}

Played play(const std::string& events, const Changes& changes = {}) {
    return play(scene(pond + events, changes));
}

ScenarioRun& run_to(ScenarioRun& played, std::int64_t step) {
    while (played.steps_taken() < step && !played.is_over()) played.step();
    return played;
}

/// -1 if it has not.
std::int64_t fired(const ScenarioRun& played, const std::string& name) {
    for (const EventResult& result : played.event_results())
        if (result.name == name) return result.step.value_or(-1);
    throw std::out_of_range("no event " + name);
}

TEST(Events, FollowAVariableWhileCopiesOfTheSettingsKeepTheirOwn) {
    const Played played = play(R"(
[events.early]
at = 2
set = { side = 5, "eel.speed" = 0.5 }
[events.late]
at = "= side"
add = { species = "eel", count = "= 2 * side" }
)");
    const Settings before = played->settings();
    run_to(*played, 6);
    EXPECT_EQ(fired(*played, "late"), 5);
    EXPECT_EQ(metric(*played, "eel.alive"), 40);
    EXPECT_EQ(before.get("events.late.at").whole(), 60);
    EXPECT_EQ(played->settings().used().values.at("events.late.at").value.whole(), 5);
    EXPECT_THAT(played->settings().changes_from(before),
                testing::ElementsAre("events.late.add.count", "events.late.at", "species.eel.speed",
                                     "vars.side"));
}

TEST(Events, RampsOfOneVariableSeeEachOthersSteps) {
    const Played played = play(R"toml(
[events.a]
every = 1
set.v = "= v + 0.25"
[events.b]
every = 2
set.v = "= v / 2"
[events.c]
at = 99
set."eel.speed" = "= 1 / abs(v - 3)"
)toml");
    run_to(*played, 4);
    const Settings& settings = played->settings();
    EXPECT_EQ(settings.get("species.fish.speed").number(), 0.4375);
    EXPECT_EQ(settings.get("events.a.set.v").number(), 0.6875);
    EXPECT_EQ(settings.used().values.at("events.b.set.v").value.number(), 0.21875);
    EXPECT_THAT(settings.changes_from(played->start_settings()),
                testing::Contains("events.c.set.eel.speed"));
    EXPECT_THAT(refusal([&] { changed(settings, {"v=3"}).check_complete(); }),
                HasSubstr("events.c.set.eel.speed"));
    const Played resumed = ScenarioRun::restore(played->snapshot(), resolved({1}));
    EXPECT_EQ(run_to(*resumed, 9).hash(), run_to(*played, 9).hash());
}

TEST(Events, ATimedEventIsTheEditAtItsStep) {
    const Played played = play(R"([events.more]
at = 7
add = { species = "fish", count = 50, region = [[20, 10], [30, 20]], heading = 90 }
set.species.fish.latency = 0.5
)");
    EXPECT_EQ(run_to(*played, 6).metric("fish.alive"), 30);
    EXPECT_EQ(fired(*played, "more"), -1);
    const Frame frame = run_to(*played, 7).frame();
    EXPECT_EQ(fired(*played, "more"), 7);
    ASSERT_EQ(frame.species[1].ids.size(), 80);
    for (std::size_t agent = 30; agent < 80; ++agent) {
        const auto [x, y, z] = position_of(frame, agent, 1);
        EXPECT_TRUE(x >= 20 && x <= 30 && y >= 10 && y <= 20 && std::hypot(x - 30, y - 20) >= 5);
        EXPECT_EQ(heading_of(frame, agent, 1), (Point{0, 1, 0}));
    }

    const auto plain = start(scene(pond));
    edit(run(*plain, 7), SetParameter{"species.fish.latency", 0.5});
    edit(*plain, ScatterAgents{"fish", 50, Region{{20, 10}, {30, 20}}, 90});
    EXPECT_EQ(run_to(*played, 20).hash(), run(*plain, 13).hash());
    EXPECT_THAT(played->log(), testing::IsEmpty());
}

TEST(Events, EveryRepeatsFromAtOrFromItself) {
    const Played played = play(R"([events]
a = { at = 0, every = 4, add = { species = "fish", count = 1 } }
b = { every = 3, remove = { species = "eel", count = 2 } }
)");
    for (int step = 0; step <= 13; ++step) {
        EXPECT_EQ(run_to(*played, step).metric("fish.alive"), 31 + step / 4) << step;
        EXPECT_EQ(played->metric("eel.alive"), 30 - 2 * (step / 3)) << step;
    }
    EXPECT_EQ(fired(*played, "a"), 0);
    EXPECT_EQ(fired(*played, "b"), 3);
    EXPECT_EQ(played->frame().species[0].ids.back(), 21);
    EXPECT_EQ(played->metric("eel.dead"), 0);
}

TEST(Events, RemoveEmptiesItsRegionAlone) {
    const Frame before = play("")->frame();
    const Frame after =
        play("[events.net]\nat = 0\nremove = { species = 'eel', region = [[0, 0], [30, 40]] }")
            ->frame();
    std::vector<std::uint32_t> outside;
    for (std::uint32_t id = 0; id < 30; ++id)
        if (position_of(before, id)[0] > 30) outside.push_back(id);
    EXPECT_EQ(after.species[0].ids, outside);
    EXPECT_THAT(outside.size(), AllOf(testing::Gt(5), testing::Lt(25)));
}

TEST(Events, ThoseDueTogetherFireByNameAndConditionsSeeNoneOfThem) {
    const Played played = play(R"([events]
c = { at = 1, set.v = "= v + 1" }
b = { when = "fish.alive == 30", set.v = "= v * 2" }
a = { at = 1, set.v = 1, add = { species = "fish", count = 1 } }
d = { when = "fish.alive > 30" }
)");
    run_to(*played, 5);
    EXPECT_EQ(played->settings().get("species.eel.speed").number(), 3);
    EXPECT_GT(played->metric("eel.speed"), 2.5);  // the disc holds some up
    EXPECT_EQ(fired(*played, "b"), 1);
    EXPECT_EQ(fired(*played, "d"), 2);
}

TEST(Events, ForCountsStepsInARowAndWhenFiresOnce) {
    // The count is high when steps 3 to 5, and those from 9 on, are judged.
    const Played played = play(R"([events]
up = { at = 2, every = 6, set."fish.count" = 40 }
down = { at = 5, set."fish.count" = 30 }
three = { when = "fish.alive >= 40", for = 3 }
four = { when = "fish.alive>=side-20", for = 4, set.v = "= v * 2" }
)");
    run_to(*played, 30);
    EXPECT_EQ(fired(*played, "three"), 5);
    EXPECT_EQ(fired(*played, "four"), 12);
    EXPECT_EQ(played->settings().get("vars.v").number(), 0.5);
    EXPECT_EQ(played->metric("eel.alive"), 40);
}

TEST(Events, EachComparisonIsWhatItSaysAndFalseOfAnUndefinedMetric) {
    for (const auto& [sign, holds] : std::map<std::string, std::string>{
             {"<", "001"}, {"<=", "011"}, {"==", "010"}, {">=", "110"}, {">", "100"}}) {
        for (const int index : {0, 1, 2}) {
            const Played played =
                play(fmt::format(
                         "[events]\na.when = 'fish.alive {0} {1}'\nb.when = 'eel.rotation {0} {2}'",
                         sign, 29 + index, index - 1),
                     {"eel.count=1"});
            EXPECT_EQ(fired(run_to(*played, 2), "a"), holds[index] == '1' ? 1 : -1) << sign;
            EXPECT_EQ(fired(*played, "b"), -1) << sign;
        }
    }
}

TEST(Events, OneMetricAloneEqualsItsColumn) {
    for (const char* name : {"rout", "school-3d", "bugs-1991"}) {
        const Played played = play(built_in(name));
        std::vector<std::string> names;
        for (const Metric& metric : run_to(*played, 12).metrics()) {
            EXPECT_EQ(played->metric(metric.name), metric.value) << metric.name;
            names.push_back(metric.name);
        }
        EXPECT_EQ(played->metric_names(), names);
    }
}

TEST(Events, StopEndsTheRunUntilAnEditLiftsIt) {
    const Played played = play("[events.end]\nwhen = 'fish.alive > 0'\nfor = 4\nstop = true");
    EXPECT_EQ(run_to(*played, 50).steps_taken(), 4);
    const Played resumed = ScenarioRun::restore(played->snapshot(), {1});
    EXPECT_EQ(resumed->stopped_by(), "end");
    edit(*resumed, SetParameter{"events.end.stop", false});
    EXPECT_EQ(run_to(*resumed, 50).steps_taken(), 50);
    EXPECT_TRUE(play("[events.end]\nat = 0\nstop = true")->is_over());
}

TEST(Events, EverySpellingOfASetMeansTheSameAndIsWrittenBack) {
    const auto outcome = [](const std::string& set, const Changes& changes = {}) {
        const Settings given = scene(pond + ("[events.slow]\nat = 2\n" + set), changes);
        const Played played = play(scene(write_scenario(given)));
        EXPECT_EQ(run_to(*played, 5).hash(), run_to(*play(given), 5).hash()) << set;
        return played->hash();
    };
    const std::uint64_t wanted = outcome("set = { 'species.fish.speed' = 0.5 }");
    EXPECT_NE(outcome(""), wanted);
    for (const char* set :
         {"set.species.fish.speed = 0.5", "set.fish.speed = '= v * 2'", "set.vars.v = 0.5",
          "set = { '*.speed' = 0.5 }", "[events.slow.set]\nspecies = { fish = { speed = 0.5 } }"})
        EXPECT_EQ(outcome(set), wanted) << set;
    for (const char* change :
         {"slow.set.fish.speed=0.5", "events.slow.set.species.fish.speed=0.5",
          "slow.set={'species.fish.speed'=0.5}", "events.slow={set={'species.fish.speed'=0.5}}"})
        EXPECT_EQ(outcome("set.species.fish.speed = 0.1", {change}), wanted) << change;
    EXPECT_EQ(outcome("set.species.fish.speed = 0.5", {"fish.speed=0.25"}), wanted);
}

TEST(Events, AnInlineTableReplacesAValueAndADottedKeyOnePart) {
    const auto weight_after = [](const std::string& set) {
        const Played played =
            play(built_in("rout", {"events.e.at=0", "events.e.set=" + set,
                                   "soldier.climb.enemies.weight={bold=1, timid=2}"}));
        return to_toml(played->settings().get("species.soldier.climb.enemies.weight"));
    };
    EXPECT_EQ(weight_after("{soldier.climb.enemies.weight.bold=3}"), "{ bold = 3, timid = 2 }");
    EXPECT_EQ(weight_after("{soldier.climb.enemies.weight={bold=3, timid=4}}"),
              "{ bold = 3, timid = 4 }");
    EXPECT_THAT(refusal([&] { weight_after("{soldier.climb.enemies.weight={bold=3}}"); }),
                HasSubstr("'timid' is missing"));
}

TEST(Events, WhatCannotWorkIsRefusedAtLoadWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"stop = true\nwhen = 'fish.polarisation < 1'", "did you mean 'fish.polarization'?"},
        {"stop = true\nwhen = 'fsh.alive < 1'", "did you mean 'fish.alive'?"},
        {"stop = true\nwhen = 'fish.bold_share < 1'", "there is no metric"},
        {"stop = true\nwhen = 'fish.alive = 1'", "one of < <= > >= =="},
        {"stop = true\nwhen = 'fish.alive'", "one of < <= > >= =="},
        {"stop = true\nwhen = '1 < side'", "compares a metric"},
        {"stop = true\nwhen = 'fish.alive < 1 / 0'", "divides by zero"},
        {"stop = true\nwhen = 'fish.alive < sid'", "did you mean 'side'?"},
        {"when = 'fish.alive < 1'\nat = 1", "one trigger"},
        {"when = 'fish.alive < 1'\nevery = 1", "one trigger"},
        {"at = 1\nfor = 2", "add a `when`"},
        {"stop = true\nat = -1", "expected a whole number"},
        {"at = 1\n[events.f]", "no trigger"},
        {"at = 1\nset.seed = 1", "seed is fixed"},
        {"at = 1\nset = { 'world.size' = [9, 9] }", "world.size is fixed"},
        {"at = 1\nset.steps = 5", "use stop"},
        {"at = 1\nset.fish.sped = 1", "did you mean 'fish.speed'?"},
        {"at = 1\nset.speed = 1", "ambiguous"},
        {"at = 1\nset.species.fsh.speed = 1", "did you mean 'fish'?"},
        {"at = 1\nset.vars.sid = 1", "did you mean 'side'?"},
        {"at = 1\nset.fish.latency = 7", "expected a number"},
        {"at = 1\nset.fish.latency = '= w'", "unknown name 'w'"},
        {"at = 1\nset.v = -1", "would be refused when it fires"},
        {"at = 1\nset.fish.speed = 30", "would be refused when it fires"},
        {"at = 1\nset.obstacles.discs = [[1, 2]]", "would be refused when it fires"},
        {"at = 1\nset = { 'fish.speed' = 1, '*.speed' = 2 }", "twice"},
        {"at = 1\nset.e.when = 'fish.alive < 1'", "one trigger"},
        {"at = 1\nadd = { species = 'fsh', count = 1 }", "did you mean 'fish'?"},
        {"at = 1\nremove.species = 'fsh'", "did you mean 'fish'?"},
        {"at = 1\nadd.species = 'fish'", "count: missing"},
        {"at = 1\nadd = { species = 'fish', count = 1e9 }", "agents"},
        {"at = 1\nadd = { species = 'eel', count = 1, region = [[0, 0], [61, 9]] }", "outside"},
        {"at = 1\nadd = { species = 'eel', count = 1, region = [[29, 19], [31, 21]] }", "no free"},
        {"at = 1\nremove = { species = 'eel', region = [[5, 5], [1, 9]] }", "lower corner"},
        {"at = 1\nremove = { species = 'eel', region = [[0, 0, 0], [1, 1, 1]] }", "2 numbers"},
    };
    for (const auto& [keys, problem] : cases) {
        const std::string text = "[events.e]\n" + keys;
        EXPECT_THAT(refusal([&] { play(text); }),
                    AllOf(StartsWith("scene.toml:12: events."), HasSubstr(problem)));
    }
    EXPECT_THAT(refusal([] { play("[events.e]\nat = 1\nset.side = 70", {"size=['= side', 40]"}); }),
                AllOf(StartsWith("scene.toml:12"), HasSubstr("world.size: this cannot change")));
}

TEST(Events, ARampThatWouldLeaveItsRangeIsRefusedAtLoad) {
    // v doubles from 0.125 at step 10, and is 2 at step 40.
    const std::string ramp = "[events.up]\nevery = 10\nset.v = \"= 2 * v\"\n";
    const Changes start{"v=0.125", "species.fish.latency=\"= v * 0.9\""};
    EXPECT_THAT(refusal([&] { play(ramp, start); }),
                AllOf(HasSubstr(":12: events.up.set"), HasSubstr("when it fires at step 40")));
    for (const char* end : {"at = 39", "when = 'fish.alive > 0'"}) {
        const Played played = play(ramp + "[events.end]\nstop = true\n" + end, start);
        EXPECT_LT(run_to(*played, 100).steps_taken(), 40);
    }
}

TEST(Events, CommonSlipsGetTheRightHint) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"[events.a]\nstep = 5", "did you mean 'at'?"},
        {"[events.a]\nwhen = 'step > 5'", "use `at`"},
        {"[events.a]\nwhen = 'eel.nearest > 5'", "'eel.nearest_distance'"},
        {"[events.a]\nat = 1\nset.eel.flow.vector = [1, 0]", "adds one: species.eel.flow.vector"},
        {"[[events]]\nat = 5", "[events.NAME]"},
        {"[[edit]]\nstep = 5", "--replay"},
        {"count = 'side * 2'", "starts with '='"},
        {"max_turn = { low = 1, high = 3 }", "cannot differ by agent"},
    };
    for (const auto& [text, hint] : cases)
        EXPECT_THAT(refusal([&, &lines = text] { play(lines); }), HasSubstr(hint));
}

TEST(Events, AFlowOfNoWeightNeedsNoVector) {
    EXPECT_EQ(run_to(*play("flow.weight = 0"), 9).frame().species[0].positions,
              run_to(*play(""), 9).frame().species[0].positions);
    EXPECT_THAT(refusal([] { play("flow.weight = 1"); }), HasSubstr("either a vector"));
}

TEST(Events, AValueIsJudgedWithThoseOfEarlierEvents) {
    const auto verdict = [](const std::string& trigger) {
        return refusal([&] {
            play("[events]\na = { at = 5, set.v = 20 }\nb = { set.side = 0.1, " + trigger + " }",
                 {"fish.speed='= v * side / 60 * 2'"});
        });
    };
    EXPECT_EQ(verdict("at = 4"), "accepted");
    EXPECT_EQ(verdict("when = 'fish.alive > 0'"), "accepted");
    EXPECT_THAT(verdict("at = 6"), HasSubstr("events.a.set.v: this would be refused"));
}

TEST(Events, TheBugsOf1991HaveThemToo) {
    const Settings settings =
        built_in("bugs-1991", {"bugs.count=3",
                               "events.more={every=2, add={species='white', count=4, "
                               "region=[[1, 2], [3, 4]]}, set={switch=5}}"});
    const Played played = play(settings);
    const Frame frame = run_to(*played, 2).frame();
    ASSERT_EQ(frame.species[1].ids.back(), 6);
    const Point last = position_of(frame, frame.species[1].ids.size() - 1, 1);
    EXPECT_TRUE(last[0] > 1 && last[0] < 3 && last[1] > 2 && last[1] < 4);
    EXPECT_EQ(played->settings().get("bugs.switch").number(), 5);
    EXPECT_THAT(refusal([&] { run_to(*play(changed(settings, {"steps=999"})), 999); }),
                AllOf(HasSubstr("events.more.add: at step "), HasSubstr("has room for")));
}

constexpr const char* busy = R"([events]
more = { at = 3, every = 9, add = { species = "eel", count = 7 } }
long = { when = "eel.alive > 30", for = 10, set = { v = "= v * 2", "obstacles.discs" = [[9, 9, 4]] } }
calm = { when = "fish.polarization > 0.05", for = 12, remove = { species = "fish", count = 5 } }
)";

TEST(Events, OneHashOnEveryMachineAndAcrossAResumeAtEveryStep) {
    const Played whole = play(busy);
    std::vector<std::string> snapshots;
    snapshots.reserve(30);
    for (int step = 0; step < 30; ++step) snapshots.push_back(run_to(*whole, step).snapshot());
    const std::string end = run_to(*whole, 30).snapshot();
    EXPECT_EQ(fired(*whole, "long"), 13);
    EXPECT_GE(fired(*whole, "calm"), 12);
    for (const std::string& snapshot : snapshots)
        EXPECT_TRUE(run_to(*ScenarioRun::restore(snapshot, {2}), 30).snapshot() == end);
    for (const std::string& simd : simd_targets()) {
        for (const int threads : {1, 5}) {
            const Played other = play(scene(pond + std::string(busy)), {threads, simd});
            EXPECT_EQ(run_to(*other, 30).hash(), whole->hash()) << simd << threads;
        }
    }
    EXPECT_EQ(whole->start_settings().get("vars.v").number(), 0.25);
}

TEST(SlowBuiltIn, EarlierReliefHoldsMoreOften) {
    const auto holds = [](int step) {
        int count = 0;
        for (int seed = 1; seed <= 20; ++seed) {
            const Played played = play(built_in(
                "relief", {fmt::format("seed={}", seed), fmt::format("relief.at={}", step)}));
            if (fired(run_to(*played, played->last_step()), "broken") < 0) ++count;
        }
        return count;
    };
    EXPECT_GE(holds(80), 19);
    EXPECT_THAT(holds(120), AllOf(testing::Ge(6), testing::Le(17)));
    EXPECT_LE(holds(160), 2);
}

/// With an edit of every kind.
Played edited_run() {
    Played played = play(busy);
    edit(*played, AddAgents{"fish", {{1.0 / 3, 2}, {4, 5}}, {{-0.0, 1}, {0.1, 0.7}}});
    edit(run_to(*played, 3), ScatterAgents{"eel", 3, Region{{1, 1}, {9.1, 9}}, 33.3});
    edit(*played, RemoveAgents{"eel", {31, 38}});
    edit(*played, SetParameters{{{"species.eel.speed", 0.9}, {"species.eel.speed", "= v / 3"}}});
    edit(run_to(*played, 8), MoveAgents{"fish", {4}, {{50.1, 0.7}}});
    edit(*played, SetParameter{"events.more.at", 8});
    edit(run_to(*played, 15), SetParameters{{{"species.eel.speed", Value()}, {"seed", 1}}});
    edit(run_to(*played, 20), ScatterAgents{"fish", 2});
    return played;
}

TEST(EditLog, AReplayReachesTheSameStateAcrossAResumeAtEveryStep) {
    const Played original = edited_run();
    const std::string text = write_edit_log(original->log());
    EXPECT_EQ(original->metric("eel.alive"), 30 + 3 * 7 + 3 - 2);

    const Played replayed = play(original->start_settings());
    replayed->replay(parse_edit_log(text, "edits.toml"));
    for (int step = 0; step <= 20; ++step) {
        const Played resumed = ScenarioRun::restore(run_to(*replayed, step).snapshot(), {1});
        if (step % 2 == 0) resumed->replay(original->log());
        EXPECT_TRUE(run_to(*resumed, 20).snapshot() == original->snapshot()) << step;
    }
    EXPECT_EQ(replayed->hash(), original->hash());
    EXPECT_NE(run_to(*play(busy), 20).hash(), original->hash());
}

TEST(EditLog, HoldsNeitherARefusedEditNorOneThatLeavesTheCourseAlone) {
    const Played played = play(busy);
    const std::string before = played->snapshot();
    for (const Change& change : std::vector<Change>{
             SetParameter{"events.more.when", "fish.alive<1"},
             SetParameter{"events.more.add.species", "cod"}, RemoveAgents{"eel", {99}}})
        EXPECT_NE(refusal([&] { edit(*played, change); }), "accepted");
    EXPECT_TRUE(played->snapshot() == before);
    edit(*played, SetParameter{"steps", 77});
    EXPECT_THAT(played->log(), testing::IsEmpty());
    EXPECT_EQ(played->start_settings().get("steps").whole(), 77);
}

TEST(EditLog, EveryFiniteNumberReadsBackBitForBit) {
    const auto reads_back = [](double number) {
        const EditLog log = parse_edit_log(
            write_edit_log({{{0, AddAgents{"fish", {{number, number, number}}}}}}), "e");
        const Point point = std::get<AddAgents>(log.at(0).edit.change).positions.at(0);
        return std::all_of(point.begin(), point.end(), [&](double read) {
            return read == number && std::signbit(read) == std::signbit(number);
        });
    };
    for (const double number :
         {0.0, -0.0, 5e-324, 0x1p-1022, 0x1p53 + 2, 0x1p63, 1.7976931348623157e308})
        EXPECT_TRUE(reads_back(number)) << number;
    check_property(500, [&] {
        const auto bits = *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>());
        double number = 0;
        std::memcpy(&number, &bits, sizeof number);
        RC_ASSERT(!std::isfinite(number) || reads_back(number));
    });
}

TEST(EditLog, WhatIsWrongIsRefusedWithItsLine) {
    const std::vector<std::tuple<std::string, int, std::string>> cases = {
        {"\n", 1, "is empty"},
        {"format = 2", 1, "newer throng"},
        {"\n[edit]\nstep = 1", 2, "[[edit]]"},
        {"\n[[edits]]\nstep = 1", 2, "expected the heading [[edit]]"},
        {"[[edit]]\nset.v = 1", 1, "step: missing"},
        {"[[edit]]\nstep = 1.5\nset.v = 1", 2, "whole number"},
        {"[[edit]]\nstep = 1\nmov.ids = [1]", 3, "did you mean 'move'?"},
        {"[[edit]]\nstep = 1", 1, "exactly one of"},
        {"[[edit]]\nstep = 1\nset = 4", 3, "expected a table"},
        {"[[edit]]\nstep = 1\nadd = { species = 'eel', positions = [1, 2] }", 3, "a point"},
        {"[[edit]]\nstep = 1\nremove = { species = 'eel', ids = [-1] }", 3, "whole number"},
        {"[[edit]]\nstep = 2\nset.v = 1\n[[edit]]\nstep = 1\nset.v = 2", 4, "in order"},
        {"[[edit]]\nstep = 99\nset.seed = 2", 1, "is fixed"},
        {"[[edit]]\nstep = 99\nset.fish.latency = 2", 1, "expected a number"},
        {"[[edit]]\nstep = 99\nadd = { species = 'ele', count = 1 }", 1, "did you mean 'eel'?"},
        {"[[edit]]\nstep = 0\nset.v = 1", 1, "at step 1 already"},
        {"\n[[edit]]\nstep = 3\nremove = { species = 'eel', ids = [30] }", 2, "no living eel"},
    };
    for (const auto& [text, line, problem] : cases) {
        const Played played = play("");
        const auto replay = [&, &log = text] {
            run_to(*played, 1).replay(parse_edit_log(log, "e.toml"));
            run_to(*played, 5);
        };
        EXPECT_THAT(refusal(replay),
                    AllOf(StartsWith(fmt::format("e.toml:{}: ", line)), HasSubstr(problem)));
    }
}

}  // namespace
}  // namespace throng::test
