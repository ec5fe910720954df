#include <fmt/core.h>

#include "page.h"
#include "support/property.h"
#include "throng/studio/timeline/snapshots.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string events = R"(
[events.ramp]
every = 7
set.pace = "= 0.9 * pace + 0.05"
[events.spawn]
at = 11
add = { species = "fish", count = 5 }
[events.halt]
at = 16
every = 9
stop = true
[events.thin]
when = "fish.alive < 35"
remove = { species = "shark", count = 1 }
)";

int pick(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

std::string some_place() {
    return fmt::format("[{}.25,{}.5,0]", pick(-3, 62), pick(-3, 42));
}

std::string some_agent() {
    return pick(0, 1) == 0 ? fmt::format(R"({{"species":"fish","id":{}}})", pick(0, 45))
                           : R"({"species":"shark","id":0})";
}

std::string some_sets() {
    const std::vector<std::pair<std::string, std::string>> sets = {
        {"pace", fmt::format("0.{}", pick(1, 9))},
        {"species.fish.count", std::to_string(pick(0, 60))},
        {"obstacles.count", std::to_string(pick(0, 5))},
        {"sensory_range", std::to_string(pick(2, 12))},
        {"update_neighborhood_every", std::to_string(pick(1, 4))},
        {"*.latency", "{ low = 0.2, high = 0.9 }"},
        {"species.shark.avoid.weight", std::to_string(pick(0, 3))},
        {"spawn.at", std::to_string(pick(0, 40))},
        {"halt.stop", "true"},
        {"steps", std::to_string(pick(0, 40))},
        {"title", "Other"},
        {"measure_every", std::to_string(pick(0, 4))},
        {"seed", std::to_string(pick(1, 9))}};
    if (pick(0, 9) == 0) return R"({"path":"sensory_range","value":null})";
    return sets_json({*rc::gen::elementOf(sets)});
}

std::string some_change() {
    const std::string near = fmt::format(R"("position":{},"radius":{})", some_place(), pick(0, 12));
    return *rc::gen::element(
        fmt::format(R"({{"kind":"set","values":[{}]}})", some_sets()),
        fmt::format(R"({{"kind":"set","values":[{},{}]}})", some_sets(), some_sets()),
        fmt::format(R"({{"kind":"add","species":"fish","positions":[{},[30,20,0],{}]}})",
                    some_place(), some_place()),
        fmt::format(R"({{"kind":"move","agent":{},"position":{},"heading":[0,1,0]}})", some_agent(),
                    some_place()),
        fmt::format(R"({{"kind":"remove","agents":[{},{}]}})", some_agent(), some_agent()),
        fmt::format(R"({{"kind":"removeNear",{}}})", near),
        fmt::format(R"({{"kind":"addDiscs","centers":[{}],"radius":2}})", some_place()),
        fmt::format(R"({{"kind":"addPolygon","corners":[{},[5,5,0],[9,5,0]]}})", some_place()),
        fmt::format(R"({{"kind":"eraseObstacles",{}}})", near));
}

void drag_slider(Page& page) {
    const std::string path = *rc::gen::element<std::string>(
        "species.fish.count", "update_neighborhood_every", "obstacles.radius");
    for (int move = 0; move < 3; ++move) page.set(path, std::to_string(pick(1, 5)));
}

TEST(StudioTimeline, WhateverIsDoneSeeksRecordsAndTheSavedPairRepeatIt) {
    check_property(30, [] {
        Page page({.snapshots = static_cast<std::size_t>(pick(1, 60)) * 1000});
        page.tick = 0.02;
        page.open(pond + events);
        std::vector<std::string> seen{page.hash()};  // by step, as the timeline stands
        const auto note = [&](bool may_have_edited) {
            const auto step = static_cast<std::size_t>(page.step());
            const std::string hash = page.hash();
            if (step < seen.size() && !may_have_edited) RC_ASSERT(seen[step] == hash);
            seen.resize(page.frame()["timeline"]["reached"].value().whole() + 1);
            seen.at(step) = hash;
        };
        bool holds = false;
        struct Moment {
            std::string record;
            std::string recipe;
            std::string hash;
            std::vector<std::string> seen;
        };
        std::vector<Moment> moments;
        for (int turn = 0; turn < 30; ++turn) {
            const int kind = pick(0, 22);
            moments.push_back({members_of(page.ask("record")), members_of(page.ask("recipe")),
                               page.hash(), seen});
            if (kind < 6) {
                for (int left = pick(1, 9); left > 0; --left) {
                    page.steps(1);
                    note(holds);
                }
            } else if (kind < 11) {
                page.edit(some_change());
            } else if (kind < 13) {
                drag_slider(page);
            } else if (kind < 15) {
                holds = true;
                for (int move = 0; move < 2; ++move)
                    page.ask("hold", fmt::format(R"("held":{{"agent":{},"position":{}}})",
                                                 some_agent(), some_place()));
            } else if (kind < 19) {
                holds = false;
                page.seek(pick(0, static_cast<int>(seen.size()) - 1));
                note(false);
            } else if (kind < 22) {
                holds = false;
                const Moment& moment = moments[pick(0, turn)];
                page.ask("restore", moment.record);
                RC_ASSERT(page.hash() == moment.hash);
                RC_ASSERT(members_of(page.ask("recipe")) == moment.recipe);
                seen = moment.seen;
            } else {
                RC_ASSERT(page.replayed_hash() == page.hash());
                holds = false;
                page.restart(some_sets());
            }
            note(true);
        }
        RC_ASSERT(page.replayed_hash() == page.hash());
    });
}

TEST(StudioTimeline, AnEditDropsTheFutureAndASeekKeepsIt) {
    Page page;
    page.open(pond);
    page.steps(12);
    page.set("pace", "0.5");
    page.steps(9);
    const std::string end = page.hash();
    const Answer& all = page.frame();
    EXPECT_THAT(all.array<double>(all["metrics"]["steps"]), ElementsAre(0, 5, 10, 15, 20));

    page.seek(7);
    const Answer& back = page.frame();
    EXPECT_EQ(back["timeline"]["reached"].value(), Value(21));
    EXPECT_EQ(to_toml(back["timeline"]["editSteps"].value()), "[12]");
    EXPECT_EQ(back["metrics"]["keep"].value(), Value(5));
    page.steps(14);
    EXPECT_EQ(page.hash(), end);

    page.seek(10);
    page.set("species.fish.count", "9");
    const Answer& cut = page.frame();
    EXPECT_EQ(cut["timeline"]["reached"].value(), Value(10));
    EXPECT_EQ(to_toml(cut["timeline"]["editSteps"].value()), "[10]");
    EXPECT_EQ(cut["metrics"]["keep"].value(), Value(2));
    EXPECT_THAT(cut.array<double>(cut["metrics"]["steps"]), ElementsAre(10));
    EXPECT_EQ(cut.array<double>(cut["metrics"]["values"]).at(0), 9);
    EXPECT_THAT(page.attempt("seek", R"("step":11)").problem(), HasSubstr("from 0 to 10"));
}

TEST(StudioTimeline, ASeekGoesInSlicesAndALaterOneReplacesIt) {
    Page page({.snapshots = 0});
    page.open(pond);
    page.steps(20);
    const std::string early = page.hash();
    page.steps(280);
    page.seek(299);
    EXPECT_EQ(page.session.work(), 0);
    page.clock += 1;
    const Answer& underway = page.ask("frame");
    EXPECT_EQ(underway["timeline"]["seeking"].value(), Value(299));
    EXPECT_LT(underway["timeline"]["step"].value().whole(), 20);

    page.ask("recipe");
    page.seek(20);
    const double began = page.clock;
    const std::int64_t hash = page.post("hash");
    const std::int64_t hello = page.post("hello");
    page.await(hello);
    EXPECT_EQ(page.order.end()[-2], hash);
    EXPECT_EQ(page.answers.at(hash)["hash"].text(), early);
    EXPECT_LT(page.clock - began, 200 * page.tick);
}

TEST(StudioTimeline, PlayPausesAtAStopAndAtTheLastStepAndGoesOn) {
    Page page;
    page.open(pond + events, sets_json({{"steps", "30"}}));
    for (const auto& [step, notice] : {std::pair(16, "'halt'"), {30, "last step"}}) {
        page.ask("play", R"("playing":true)");
        page.settle();
        const Answer& frame = page.ask("frame");
        EXPECT_EQ(frame["timeline"]["step"].value(), Value(step));
        EXPECT_THAT(frame["timeline"]["notice"].text(), HasSubstr(notice));
    }
    page.steps(3);
    EXPECT_EQ(page.replayed_hash(), page.hash());
    EXPECT_EQ(page.ask("recipe")["sets"].value().list().size(), 1);
}

TEST(StudioTimeline, OpensWithALogToReplay) {
    Page first;
    first.open(pond);
    first.set("pace", "0.2");
    first.steps(5);
    first.set("species.fish.count", "50");
    first.steps(5);
    Page second;
    second.ask("open",
               recipe_json(first.saved("start")) + ",\"edits\":" + to_toml(first.saved("edits")));
    second.ask("play", R"("playing":true)");
    second.settle();
    EXPECT_EQ(second.hash(), first.hash());
    const std::string wrong = "[[edit]]\nstep = 3\nset.speeed = 1";
    EXPECT_THAT(
        second.attempt("open", recipe_json(pond) + ",\"edits\":" + to_toml(wrong)).problem(),
        HasSubstr("edits.toml:1: "));
    EXPECT_EQ(second.hash(), first.hash());
}

TEST(StudioTimeline, AFullLogRefusesEditsUntilThereIsRoom) {
    Page page({.edits = 1000});
    page.open(pond);
    for (int move = 1; move < 40; ++move)
        EXPECT_EQ(page.set("pace", to_toml(move / 64.0)).problem(), "");
    std::string problem;
    for (int step = 0; step < 20 && problem.empty(); ++step) {
        page.steps(1);
        problem = page.set("pace", "0.2").problem();
    }
    EXPECT_THAT(problem, HasSubstr("the log of edits has reached its limit"));
    EXPECT_EQ(page.replayed_hash(), page.hash());
    page.seek(1);
    EXPECT_EQ(page.set("pace", "0.1").problem(), "");
}

TEST(StudioTimeline, SnapshotsThinOutWithTheirAge) {
    studio::Snapshots snapshots(4000);
    for (std::int64_t step = 0; step <= 10'000; ++step) {
        snapshots.add({step, 0, std::string(100, 'x')});
        ASSERT_LE(snapshots.bytes(), 4000);
    }
    for (std::int64_t step = 0; step <= 10'000; ++step)
        ASSERT_LE(step - snapshots.before(step).step, (10'000 - step) * 3 / 4) << step;
}

}  // namespace
}  // namespace throng::test
