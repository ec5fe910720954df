#include "agents/judge.h"

#include "agents/random_scene.h"

namespace throng::test {
namespace {

struct Tally {
    int judged = 0;
    int doubtful = 0;
    int caught = 0;
};

void check_step(const plain::Judge::Ruling& ruling, const Frame& after, Tally& tally) {
    std::size_t alive = 0;
    for (std::size_t species = 0; species < after.species.size(); ++species) {
        for (std::size_t i = 0; i < after.species[species].ids.size(); ++i, ++alive) {
            const plain::Judge::Key key{species, after.species[species].ids[i]};
            RC_ASSERT(!ruling.caught.contains(key));
            const auto& verdict = ruling.verdicts.at(key);
            ++(verdict.is_doubtful ? tally.doubtful : tally.judged);
            if (verdict.is_doubtful) continue;
            RC_ASSERT(plain::norm(plain::sum(heading_of(after, i, species), verdict.heading, -1)) <
                      verdict.tolerance);
            if (!verdict.position) continue;
            const Point error =
                plain::offset(after.scenery, position_of(after, i, species), *verdict.position);
            RC_ASSERT(plain::norm(error) <
                      2 * verdict.tolerance + 1e-9 * plain::norm(after.scenery.size));
        }
    }
    RC_ASSERT(alive + ruling.caught.size() == ruling.verdicts.size());
    tally.caught += static_cast<int>(ruling.caught.size());
}

TEST(Judge, AgreesWithEveryStepOfRandomSmallWorlds) {
    Tally tally;
    check_property(150, [&] {
        const RandomScene random;
        RC_LOG() << write_scenario(random.settings);
        const std::vector<std::string> targets = simd_targets();
        const ExecutionOptions execution{1, targets[whole(0, 1000) % targets.size()]};
        const auto simulation = start(random.settings, execution, random.inputs);
        Frame frame = simulation->frame();
        plain::Judge judge(random.settings, frame.scenery);
        for (int step = 0; step < 5; ++step) {
            const auto ruling = judge.rule_on(frame);
            frame = run(*simulation, 1).frame();
            check_step(ruling, frame, tally);
        }
    });
    EXPECT_GT(tally.judged, 20000);
    EXPECT_GT(tally.caught, 100);
    EXPECT_LT(tally.doubtful, tally.judged / 20);
}

TEST(Judge, AgreesWhereADenseClumpHasStragglers) {
    check_property(12, [&](std::uint32_t seed) {
        const std::string side = seed % 2 == 0 ? "[900,700]" : "[200,150,120]";
        const Settings settings = scene(
            R"(
            species.a = { count = 700, randomness = 0, school = { sensory_range = 70, accounted_fish = "all", with = ["a", "b"] } }
            species.b = { count = 60, randomness = 0, school = { sensory_range = 90, accounted_fish = "all", with = ["a"] } }
            species.c = { count = 20, randomness = 0, chase = { prey = ["a"], range = 400 } }
            )",
            {"size=" + side, "seed=" + std::to_string(seed),
             "a.school.nearest=" + std::to_string(1 + seed % 11), "b.school.nearest=7",
             seed % 3 == 0 ? "edges=walls" : "edges=wrap",
             seed % 2 == 0 ? "a.start.region=[[0,0],[6,6]]" : "a.start.region=[[0,0,0],[6,6,6]]"});
        const auto simulation = start(settings);
        const Frame frame = run(*simulation, static_cast<int>(seed % 20)).frame();
        plain::Judge judge(settings, frame.scenery);
        const auto ruling = judge.rule_on(frame);
        Tally tally;
        check_step(ruling, run(*simulation, 1).frame(), tally);
        RC_ASSERT(tally.judged > 700);
    });
}

TEST(Judge, AgreesWhereTheNearestAreFarAway) {
    check_property(24, [&](std::uint32_t seed) {
        const bool is_flat = seed % 2 == 0;
        const auto point = [&](int x, int y) {
            return "[" + std::to_string(x) + "," + std::to_string(y) +
                   (is_flat ? "]" : "," + std::to_string(y) + "]");
        };
        const auto box = [&](int x, int y) {
            return "[" + point(x, y) + "," + point(x + 6, y + 6) + "]";
        };
        const int side = whole(0, 2) == 0 ? 5000 : 80;
        const Settings settings = scene(
            R"(
            species.a = { count = 900, randomness = 0 }
            species.b = { count = 60, randomness = 0, school = { sensory_range = 130, accounted_fish = "all", with = ["a"] } }
            species.c = { count = 60, randomness = 0, chase = { prey = ["a"], range = 130 } }
            )",
            {"size=" + point(side, side), "seed=" + std::to_string(seed),
             "b.school.nearest=" + std::to_string(whole(1, 10)),
             whole(0, 1) == 0 ? "edges=walls" : "edges=wrap",
             "a.start.region=" + box(whole(0, 73), whole(0, 73)),
             "b.start.region=" + box(whole(0, 73), whole(0, 73)),
             "c.start.region=" + box(whole(0, 73), whole(0, 73))});
        const std::vector<std::string> targets = simd_targets();
        const auto simulation = start(settings, {1, targets[whole(0, 1000) % targets.size()]});
        const Frame frame = simulation->frame();
        plain::Judge judge(settings, frame.scenery);
        const auto ruling = judge.rule_on(frame);
        Tally tally;
        check_step(ruling, run(*simulation, 1).frame(), tally);
        RC_ASSERT(tally.judged > 990);
    });
}

}  // namespace
}  // namespace throng::test
