#include "support/scenes.h"

namespace throng::test {
namespace {

constexpr const char* standing = R"(
    [species.a]
    count = 1
    speed = 0
    enemies = ["b"]
    morale = { switch = 2, kill = 4 }
    [species.b]
    count = 0
    speed = 0
    )";

double boldness(const Simulation& simulation) {
    return simulation.frame().species[0].boldness.at(0);
}

/// The boldness after each step, as the control `a` takes these values.
std::vector<double> passage(double b, const std::vector<double>& values) {
    const auto simulation =
        start(scene(standing, {"surface=cusp", "morale.b=" + std::to_string(b)}));
    std::vector<double> found;
    found.reserve(values.size());
    for (const double a : values) {
        edit(*simulation, SetParameter{"species.a.morale.a.constant", a});
        found.push_back(boldness(run(*simulation, 1)));
    }
    return found;
}

TEST(Morale, TheCuspJumpsAtItsFolds) {
    EXPECT_THAT(passage(1, {0, 0.3848, 0.3850, 0, -0.3848, -0.3850, 0}),
                testing::ElementsAre(0, 0, 1, 1, 1, 0, 0));
}

TEST(Morale, TheCuspPassesSmoothlyForNegativeB) {
    // x³ + x = a
    EXPECT_THAT(passage(-1, {-0.327, 0, 0.101, 0.464, 0.101, -0.327}),
                testing::Pointwise(testing::DoubleNear(1e-5), {0.2, 0.5, 0.6, 0.9, 0.6, 0.2}));
}

TEST(Morale, OnThePlanesAMoodLastsThroughTheGap) {
    const auto simulation = start_at(scene(standing), {{"a", {{50, 50}}}, {"b", {}}});
    const auto beside = [&](int enemies) {
        edit(*simulation, SetParameter{"species.b.count", 0});
        edit(*simulation, AddAgents{"b", std::vector<Point>(enemies, {50, 50})});
        return metric(run(*simulation, 1), "a.bold_share");
    };
    EXPECT_EQ(boldness(*simulation), 0);
    // Friend is 1, so it rallies below half an enemy, breaks above 2, and dies above 4.
    const std::vector<double> moods{beside(1), beside(0), beside(2),
                                    beside(3), beside(1), beside(4)};
    EXPECT_THAT(moods, testing::ElementsAre(0, 1, 1, 0, 0, 0));
    EXPECT_EQ(beside(0), 1);
    EXPECT_TRUE(std::isnan(beside(5)));
    EXPECT_EQ(metric(*simulation, "a.dead"), 1);
    EXPECT_EQ(metric(*simulation, "a.breaks"), 1) << "a death is no break";
}

TEST(Morale, InterpolatesSpeedAndWeightsInTheSameStep) {
    const Settings settings =
        scene(standing, {"morale={surface='cusp',a=0.265625,b=-1}", "a.motion=free", "a.latency=0",
                         "a.randomness=0", "a.speed={bold=2,timid=1}",
                         "species.a.flow={vector=[1,0],weight={bold=1,timid=-1}}"});
    const Frame frame = run(*start_at(settings, {{"a", {{50, 50}}}}), 1).frame();
    EXPECT_NEAR(frame.species[0].boldness[0], 0.75, 1e-6);
    EXPECT_NEAR(position_of(frame, 0)[0], 50 + 1.75 * 0.5, 1e-5);
}

TEST(Morale, StartsFromTheFileOrElseTheScenario) {
    GivenInputs inputs;
    inputs.rows["a"] = {{0, 0, {10, 10}, {}, false}, {1, 0, {50, 50}, {}, true}, {2, 0, {90, 90}}};
    const Settings settings = scene(standing, {"a.start.file=a", "surface=cusp", "morale.b=1"});
    EXPECT_THAT(run(*start(settings, {1}, inputs), 1).frame().species[0].boldness,
                testing::ElementsAre(0, 1, 0));
    EXPECT_THAT(
        start(changed(settings, {"start_bold=true"}), {1}, inputs)->frame().species[0].boldness,
        testing::ElementsAre(0, 1, 1));
}

TEST(Morale, KeepsTheMoodWhenTheSurfaceChanges) {
    const auto simulation = start(scene(standing, {"morale.b=1"}));
    EXPECT_EQ(boldness(run(*simulation, 1)), 1);
    edit(*simulation, SetParameter{"species.a.morale.surface", "cusp"});
    EXPECT_EQ(boldness(run(*simulation, 3)), 1);
    EXPECT_THAT(refusal([&] { edit(*simulation, SetParameter{"species.b.morale.width", 1}); }),
                testing::HasSubstr("restart"));
}

TEST(Morale, AFoldCanBreakBeyondRecovery) {
    const auto simulation =
        start(scene(standing, {"surface=fold", "morale.a=1", "start_bold=true"}));
    EXPECT_EQ(boldness(run(*simulation, 1)), 1);
    edit(*simulation, SetParameter{"species.a.morale.a", -0.1});
    edit(run(*simulation, 1), SetParameter{"species.a.morale.a", 3.9});
    EXPECT_EQ(boldness(run(*simulation, 1)), 0);
}

}  // namespace
}  // namespace throng::test
