#include <fmt/core.h>

#include "support/estimate.h"
#include "support/property.h"
#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* linked = R"toml([vars]
leaders = "= round(n * share)"
n = 100
share = 0.1
side = 40
[sets]
all = ["herd", "hawk"]
herd = ["leader", "naive"]
[world]
size = ["= side", "= side / 2"]
[species.leader]
count = "= leaders"
speed = "= share * 4"
school.with = ["herd"]
flow.vector = [1, 0]
[species.naive]
like = "leader"
count = "= n - leaders"
flow.weight = 0
[species.hawk]
count = 2
chase = { prey = "herd", catch_range = 0.3 }
)toml";

constexpr const char* spelled_out = R"(
    world.size = [40, 20]
    [species.leader]
    count = 10
    speed = 0.4
    school.with = ["leader", "naive"]
    flow.vector = [1, 0]
    [species.naive]
    count = 90
    speed = 0.4
    school.with = ["leader", "naive"]
    flow = { vector = [1, 0], weight = 0 }
    [species.hawk]
    count = 2
    chase = { prey = ["leader", "naive"], catch_range = 0.3 }
)";

std::uint64_t hash_of(const Settings& settings) {
    return run(*start(settings), 30).hash();
}

TEST(Links, GiveTheRunOfTheScenarioSpelledOut) {
    const std::uint64_t expected = hash_of(scene(spelled_out));
    EXPECT_EQ(hash_of(scene(linked)), expected);
    EXPECT_EQ(hash_of(scene(write_scenario(scene(linked)))), expected);
    const std::string plain = write_scenario(scene(linked).without_links());
    EXPECT_EQ(hash_of(scene(plain)), expected);
    EXPECT_THAT(plain,
                AllOf(HasSubstr("count = 90\n"), Not(HasSubstr("\"= ")), Not(HasSubstr("like"))));
}

TEST(Links, OverridesComeFirstThenLikeThenFormulas) {
    // The links outlast being written, as in a checkpoint.
    for (const std::string& text : {std::string(linked), write_scenario(scene(linked))}) {
        const Settings settings = scene(text, {"share=0.25", "leader.latency==share*2"});
        EXPECT_EQ(settings.get("species.leader.count"), Value(25));
        EXPECT_EQ(settings.get("species.naive.count"), Value(75));
        EXPECT_EQ(settings.get("species.naive.speed"), Value(1.0));
        EXPECT_EQ(settings.get("species.naive.latency"), Value(0.5));
        EXPECT_EQ(scene(text, {"naive.speed=2"}).get("species.leader.speed"), Value(0.4));
    }
    EXPECT_EQ(scene("species.a.count = '= k'", {"vars.k=3"}).get("species.a.count"), Value(3));
}

TEST(Links, LikeFollowsChainsAndFillsInParts) {
    const Settings settings = scene(R"(
        [species.a]
        like = "b"
        morale.a.enemy = -2
        speed.timid = 3
        [species.b]
        like = "c"
        count = 5
        morale.a.constant = "= 2 * 2"
        [species.c]
        template = true
        count = 1
        morale = { surface = "cusp", a.friend = 1 })");
    EXPECT_THAT(settings.names("species"), testing::ElementsAre("a", "b"));
    EXPECT_EQ(to_toml(settings.get("species.a.morale.a")),
              "{ friend = 1, enemy = -2, constant = 4 }");
    EXPECT_EQ(to_toml(settings.get("species.a.speed")), "{ bold = 0.3, timid = 3 }");
    EXPECT_EQ(metric(*start(settings), "a.alive"), 5);
    EXPECT_EQ(hash_of(scene(write_scenario(settings))), hash_of(settings));
    EXPECT_EQ(hash_of(settings.without_links()), hash_of(settings));
}

TEST(Links, AnEditOfAVariableReachesAllThatDependsOnIt) {
    const auto by_variable = start(scene(linked));
    const auto by_hand = start(scene(spelled_out));
    edit(run(*by_variable, 5), SetParameter{"vars.share", 0.2});
    edit(run(*by_hand, 5), SetParameters{{{"species.leader.count", 20},
                                          {"species.naive.count", 80},
                                          {"species.leader.speed", 0.8},
                                          {"species.naive.speed", 0.8}}});
    EXPECT_EQ(metric(*by_variable, "naive.alive"), 80);

    EXPECT_THAT(refusal([&] { edit(*by_variable, SetParameter{"vars.side", 50}); }),
                AllOf(HasSubstr("world.size"), HasSubstr("restart")));
    EXPECT_THAT(refusal([&] { edit(*by_variable, SetParameter{"vars.share", 2}); }),
                HasSubstr("gives -100"));
    EXPECT_EQ(run(*by_variable, 20).hash(), run(*by_hand, 20).hash());
}

TEST(Links, ASetIsMeasuredAsIfItWereOneSpecies) {
    const std::vector<Point> first{{1, 1}, {2, 3}, {30, 9}};
    const std::vector<Point> second{{1.5, 1}, {31, 10}, {17, 17}, {39, 2}};
    std::vector<Point> both = first;
    both.insert(both.end(), second.begin(), second.end());
    const std::string common = "world.size = [40, 20]\nspecies.a.group_distance = 3\n";
    const auto whole = start_at(scene(common), {{"a", both}});
    const auto parts = start_at(scene(common + "species.b.like = 'a'\nsets.ab = ['b', 'a', 'b']"),
                                {{"a", first}, {"b", second}});
    for (const Metric& expected : whole->metrics())
        EXPECT_NEAR(metric(*parts, "ab." + last_key(expected.name)), expected.value.value_or(NAN),
                    1e-6);

    const auto hunted = start(scene(linked));
    run(*hunted, 100);
    EXPECT_GT(metric(*hunted, "herd.dead"), 0);
    EXPECT_EQ(metric(*hunted, "all.alive") + metric(*hunted, "herd.dead"), 102);
}

TEST(Links, ThatFailAreRefusedWithTheirLine) {
    const std::vector<std::tuple<const char*, const char*, int, const char*>> cases = {
        {"n = 100", "n = '= leaders * 10'", 3, "cycle: leaders -> n -> leaders"},
        {"n = 100", "n = '= n'", 3, "cycle: n -> n"},
        {"n = 100", "n = 'many'", 3, "expected a number"},
        {"n = 100", "n = 100\nmy-n = 1", 4, "a formula could not use this name"},
        {"* share)", "* shar)", 2, "unknown name 'shar'; did you mean 'share'?"},
        {"* share)", "/ (share - 0.1))", 2, "divides by zero"},
        {"* share)", "* share", 2, "expected ')'"},
        {"= share * 4", "= -share", 13, "\"= -share\" gives -0.1; expected a number from 0"},
        {"= n - leaders", "= n / 3", 18, "put round( ) around it"},
        {"= side / 2", "= 0", 10, R"(world.size: "= side" gives 40 and "= 0" gives 0)"},
        {"like = \"leader\"", "like = 'leeder'", 17, "did you mean 'leader'?"},
        {"like = \"leader\"", "like = 'naive'", 17, "cycle: naive -> naive"},
        {"speed = ", "like = 'naive'\nspeed = ", 18, "cycle: leader -> naive -> leader"},
        {"speed = ", "enemies = ['naive']\nspeed = ", 13, "the value is leader's, through `like`"},
        {"speed = ", "template = true\nspeed = ", 8, "there is no species \"leader\""},
        {"\"naive\"]", "\"nave\"]", 8, "did you mean 'naive'?"},
        {"\"naive\"]", "\"all\"]", 8, "cycle: all -> herd -> all"},
        {"all = ", "hawk = ", 7, "rename the set"},
        {R"(all = ["herd", "hawk"])", "all = []", 7, "at least one"},
        {"prey = \"herd\"", "prey = 'hurd'", 22, "did you mean 'herd'?"},
    };
    for (const auto& [right, wrong, line, cause] : cases) {
        std::string text = linked;
        text.replace(text.find(right), std::string_view(right).size(), wrong);
        EXPECT_THAT(
            refusal([&] { start(scene(text)); }),
            AllOf(StartsWith("scene.toml:" + std::to_string(line) + ":"), HasSubstr(cause)));
    }
}

TEST(Links, MayFormALongChain) {
    std::string text = "species.a.count = '= v0'\n[vars]\nv5000 = 0\n";
    for (int i = 0; i < 5000; ++i)
        text += "v" + std::to_string(i) + " = '= v" + std::to_string(i + 1) + " + 1'\n";
    EXPECT_EQ(scene(text).get("species.a.count"), Value(5000));
}

TEST(Links, DamagedOnesAreReadOrRefusedWithTheirLine) {
    const std::vector<std::string> pieces = {"(", ")", "^", "-",    "/0",  "1e308", "n",
                                             ",", "=", "é", "herd", "all", "naive", "min("};
    check_property(500, [&] {
        std::string text = linked;
        const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
        text.replace(at, *rc::gen::inRange(0, 7), *rc::gen::elementOf(pieces));
        try {
            scene(text).check_complete();
        } catch (const InputError& error) {
            RC_ASSERT(std::string_view(error.what()).starts_with("scene.toml:"));
        }
    });
}

/// Over 60 seeds, the cosine between east and the way of the naive in a run's second half.
Estimate accuracy(const Changes& changes) {
    std::vector<double> cosines;
    for (int seed = 1; seed <= 60; ++seed) {
        const auto group =
            start(changed(built_in("leaders", changes), {"seed=" + std::to_string(seed)}));
        run(*group, 200);
        Point way{};
        for (int sample = 0; sample < 20; ++sample) {
            way[0] += metric(run(*group, 10), "naive.heading_x");
            way[1] += metric(*group, "naive.heading_y");
        }
        cosines.push_back(way[0] / std::hypot(way[0], way[1]));
    }
    return estimate_of(cosines);
}

TEST(SlowLeaders, ALargerGroupNeedsASmallerShare) {
    EXPECT_GT(accuracy({}).mean, 0.95);
    const Estimate unled = accuracy({"share=0"});
    EXPECT_LT(std::abs(unled.mean), 3 * unled.error);
    const Estimate few = accuracy({"n=10"});
    const Estimate many = accuracy({"n=200", "share=0.05"});
    EXPECT_GT(many.mean - few.mean, 3 * std::hypot(few.error, many.error));
    fmt::print("accuracy: {:.2f} ± {:.2f} with 1 of 10, {:.2f} ± {:.2f} with 10 of 200\n", few.mean,
               few.error, many.mean, many.error);
}

TEST(SlowLeaders, DriftToTheFront) {
    const Frame frame = run(*start(built_in("leaders")), 400).frame();
    const auto mean_x = [&](std::size_t species) {
        const std::size_t count = frame.species[species].ids.size();
        double sum = 0;
        for (std::size_t i = 0; i < count; ++i) sum += position_of(frame, i, species)[0];
        return sum / static_cast<double>(count);
    };
    EXPECT_GT(mean_x(0), mean_x(1) + 5);
}

}  // namespace
}  // namespace throng::test
