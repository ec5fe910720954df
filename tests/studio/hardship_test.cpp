#include <fmt/core.h>

#include <cstdlib>
#include <new>

#include "page.h"
#include "support/property.h"

namespace {

// So many of the agents' columns can still be had, and then so many are refused.
int columns_left = 0;
int refusals_left = 0;

}  // namespace

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    if (refusals_left > 0 && columns_left-- <= 0) {
        --refusals_left;
        throw std::bad_alloc();
    }
    const auto unit = static_cast<std::size_t>(alignment);
    if (void* memory = std::aligned_alloc(unit, (bytes / unit + 1) * unit)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace throng::test {
namespace {

using testing::HasSubstr;

std::size_t pick_below(std::size_t end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

const std::vector<std::string> requests = {
    R"("file","name":"a.png","bytes":{"offset":0,"count":8},"image":{"width":2,"height":1,"pixels":{"offset":0,"count":8}})",
    R"("decode","name":"a","bytes":{"offset":0,"count":8})",
    R"("check","name":"a","text":"species.a.count=1","sets":[{"path":"seed","value":1}])",
    R"("open","name":"a","text":"species.fish.count=1","sets":[],"edits":"format=1")",
    R"("write","name":"a","text":"species.a.count=1","sets":[{"path":"*.count","toml":"2"}])",
    R"("open","name":"a","text":"model='life'\nworld.size=[4,4]","sets":[],"painted":[{"species":"white","rows":[[1,2,2]]}])",
    R"("restore","start":{"name":"a","text":"species.fish.count=1","sets":[]},"edits":"format=1","byStudio":[],"beforeRevision":0,"isReplay":false,"step":1,"reached":2)",
    R"("edit","change":{"kind":"set","values":[{"path":"fish.count","value":9}]})",
    R"("edit","change":{"kind":"set","values":[{"path":"fish.speed","value":{"low":0,"high":1}}]})",
    R"("edit","change":{"kind":"add","species":"fish","positions":[[1,2,0]]})",
    R"("edit","change":{"kind":"move","agent":{"species":"fish","id":0},"position":[1,2,0],"heading":[1,0,0]})",
    R"("edit","change":{"kind":"remove","agents":[{"species":"fish","id":3}]})",
    R"("edit","change":{"kind":"removeNear","position":[1,2,0],"radius":3})",
    R"("edit","change":{"kind":"addDiscs","centers":[[1,2,0]],"radius":1})",
    R"("edit","change":{"kind":"addPolygon","corners":[[1,2,0],[4,2,0],[4,6,0]]})",
    R"("edit","change":{"kind":"eraseObstacles","position":[1,2,0],"radius":3})",
    R"("hold","held":{"agent":{"species":"fish","id":1},"position":[1,2,0]})",
    R"("play","playing":false)",
    R"("pace","stepsPerSecond":5,"drawEvery":1)",
    R"("seek","step":1)",
    R"("watch","layer":"a","agent":{"species":"fish","id":1},"tint":"a","maxAgents":5)",
    R"("diagram","name":"morale")",
    R"("save","what":"start")",
    R"("step")",
    R"("trial","name":"a","text":"species.a.count=1","sets":[],"replicate":0,"steps":1)"};

const std::vector<std::string> odd_values = {"null",
                                             "true",
                                             "-1",
                                             "0",
                                             "0.5",
                                             "4294967296",
                                             "1e11",
                                             "1e300",
                                             "-1e300",
                                             "1e999",
                                             "NaN",
                                             "18446744073709551615",
                                             "[]",
                                             "{}",
                                             "[null]",
                                             "[[1,2]]",
                                             R"("")",
                                             R"("*")",
                                             R"("a.b")",
                                             R"("\u0000")",
                                             R"("\ud800")",
                                             "\"\xff\"",
                                             R"("= 1 / 0")",
                                             R"({"a":null})",
                                             std::string(5000, '[') + std::string(5000, ']')};

/// With one number or text replaced by something odd.
std::string spoiled(std::string members) {
    std::vector<std::pair<std::size_t, std::size_t>> values;
    for (std::size_t at = 0; at < members.size(); ++at) {
        const bool is_text = members[at] == '"';
        if (!is_text && std::isdigit(static_cast<unsigned char>(members[at])) == 0) continue;
        const std::size_t end = is_text ? members.find('"', at + 1) : at;
        values.emplace_back(at, end + 1 - at);
        at = end;
    }
    const auto [at, length] = values[pick_below(values.size())];
    return members.replace(at, length, *rc::gen::elementOf(odd_values));
}

TEST(StudioHardship, EachMessageGetsOneAnswerAndNoneHarmsTheRun) {
    check_property(40, [] {
        Page page;
        const bool is_open = pick_below(5) > 0;
        if (is_open) page.open(pond);
        for (int turn = 0; turn < 40; ++turn) {
            std::string message = envelope(
                R"({"id":0,"type":)" + spoiled(*rc::gen::elementOf(requests)) + "}", "12345678");
            if (pick_below(8) == 0) message.resize(pick_below(message.size()));
            if (pick_below(8) == 0) message = *rc::gen::arbitrary<std::string>();

            const std::string before = is_open ? page.hash() : "";
            const std::size_t answered = page.order.size();
            page.session.receive(message);
            page.settle();
            RC_ASSERT(page.order.size() == answered + 1);
            const std::string problem = page.answers.at(page.order.back()).problem();
            RC_ASSERT(!problem.starts_with("throng failed"));
            if (is_open && !problem.empty()) RC_ASSERT(page.hash() == before);
            if (is_open) page.frame();
        }
        if (!is_open) page.open(pond);
        page.steps(2);
        RC_ASSERT(page.replayed_hash() == page.hash());
    });
}

TEST(StudioHardship, ARequestThatCannotBeReadIsAnsweredByItsId) {
    Page page;
    EXPECT_THAT(page.attempt("open", R"("name":"\ud800")").problem(), HasSubstr("UTF-8"));
    EXPECT_THAT(page.attempt("step").problem(), HasSubstr("no scenario is open"));
    EXPECT_THAT(page.attempt("dance").problem(), HasSubstr("type: expected"));
}

TEST(StudioHardship, ARefusedEventPausesAtTheStepBefore) {
    Page page;
    page.open(pond + R"(
        [events.spawn]
        at = 9
        add = { species = "fish", count = 1, region = [[5, 5], [5, 5]] })",
              sets_json({{"obstacles.count", "0"}}));
    page.steps(4);
    page.edit(R"({"kind":"addDiscs","centers":[[5,5,0]],"radius":1})");
    page.ask("play", R"("playing":true)");
    page.settle();
    const RequestPart timeline = page.ask("frame")["timeline"];
    EXPECT_THAT(timeline["notice"].text(), HasSubstr("events.spawn.add: at step 9"));
    EXPECT_EQ(timeline["step"].value(), Value(8));
    EXPECT_FALSE(timeline["playing"].flag());

    page.edit(R"({"kind":"eraseObstacles","position":[5,5,0],"radius":1})");
    page.steps(3);
    EXPECT_EQ(page.step(), 11);
    EXPECT_EQ(page.replayed_hash(), page.hash());
}

TEST(StudioHardship, WantOfMemoryAnywhereLeavesAUsableSession) {
    int troubles = 0;
    check_property(60, [&] {
        Page page;
        page.open(pond + "[events.spawn]\nevery = 3\nadd = { species = 'fish', count = 30 }");
        page.steps(2);
        columns_left = static_cast<int>(pick_below(150));
        refusals_left = 1;
        page.attempt("step");
        page.set("species.fish.count", "90");
        page.attempt("step");
        page.attempt("seek", R"("step":2)");
        page.settle();
        page.attempt("step");
        page.settle();
        troubles += 1 - std::exchange(refusals_left, 0);
        RC_ASSERT(page.replayed_hash() == page.hash());
        page.steps(4);
        RC_ASSERT(page.replayed_hash() == page.hash());
    });
    EXPECT_GT(troubles, 40);
}

TEST(StudioHardship, ARunThatCannotEvenGoBackCanBeRestarted) {
    Page page;
    page.open(pond);
    page.set("species.fish.count", "7");
    columns_left = 0;
    refusals_left = 1000;
    const std::string problem =
        page.edit(R"({"kind":"add","species":"fish","positions":[[1,1,0]]})").problem();
    refusals_left = 0;
    EXPECT_THAT(problem, HasSubstr("not enough memory"));
    EXPECT_THAT(page.attempt("frame").problem(), HasSubstr("restart"));
    page.restart();
    EXPECT_EQ(page.frame()["species"].items(2)[0]["alive"].value(), Value(7));
}

}  // namespace
}  // namespace throng::test
