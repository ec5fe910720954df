// What the `about` texts of the built-in battles claim.

#include <algorithm>
#include <array>

#include "scenario/built_in_run.h"
#include "support/checks.h"

namespace throng::test {
namespace {

using Battle = BuiltInRun;

TEST(BuiltInBattle, EverySideSetsOff) {
    const std::vector<std::string> briefly = {"steps=5"};
    EXPECT_GT(Battle("rout", 1, briefly)["white.speed"], 0.05);
    EXPECT_GT(Battle("front", 1, briefly)["white.speed"], 0.05);
    EXPECT_GT(Battle("attrition", 1, briefly)["black.speed"], 0.05);
    EXPECT_GT(Battle("flank", 1, briefly)["riders.speed"], 0.05);
    EXPECT_GT(Battle("city", 1, briefly)["red.speed"], 0.05);
    EXPECT_GT(Battle("ridge", 1, briefly)["scouts.speed"], 0.05);
    EXPECT_GT(Battle("panic", 1, briefly)["fish.heading_x"], 0.5);
    EXPECT_GT(Battle("million-battle", 1, {"steps=2", "*.count=2000"})["blue.heading_x"], 0.5);
    EXPECT_GT(Battle("million-fish", 1, {"steps=2", "fish.count=2000"})["fish.speed"], 1);
}

TEST(SlowBuiltIn, TenMoreWinTheRout) {
    int wins = 0;
    for (int seed = 1; seed <= 20; ++seed) {
        const Battle rout("rout", seed, {"white.count=60"});
        if (rout["white.alive"] > rout["black.alive"]) ++wins;
    }
    EXPECT_GE(wins, 17);
}

TEST(SlowBuiltIn, TheFrontHolds) {
    for (int seed = 1; seed <= 2; ++seed) {
        const Battle front("front", seed);
        EXPECT_LT(front["white.dead"] + front["black.dead"], 3);
        EXPECT_LT(front["white.bold_share"], 0.95);
        const Battle harsher("front", seed, {"*.morale.kill=1.6"});
        EXPECT_NEAR(harsher["white.dead"] + harsher["black.dead"], 20, 15);
    }
}

// The tutorial quotes these figures.
TEST(SlowBuiltIn, AttritionHoldsAndThenBreaks) {
    Battle battle("attrition", 10, {"steps=0"});
    for (const auto& [step, white, black] : {std::array{20, 197, 195},
                                             {60, 196, 195},
                                             {80, 181, 194},
                                             {100, 75, 192},
                                             {120, 11, 192},
                                             {140, 5, 192}}) {
        battle.run_to(step);
        EXPECT_EQ(battle["white.alive"], white) << "step " << step;
        EXPECT_EQ(battle["black.alive"], black) << "step " << step;
    }
    for (int seed = 1; seed <= 3; ++seed) {
        const Battle stubborn("attrition", seed, {"*.morale.switch=1.5"});
        EXPECT_LT(std::min(stubborn["white.alive"], stubborn["black.alive"]), 50);
    }
}

TEST(SlowBuiltIn, RidersWhoTurnStrikeTheRear) {
    double killed = 0;
    double lost = 0;
    for (int seed = 1; seed <= 3; ++seed) {
        const Battle turned("flank", seed);
        EXPECT_GT(turned.mean_x("riders"), turned.mean_x("red") + 3);
        EXPECT_GT(turned["red.dead"], 20);
        killed += turned["red.dead"];
        lost += turned["riders.dead"] + turned["blue.dead"];
        const Battle head_on("flank", seed, {"riders.climb.enemies.turn=0"});
        EXPECT_NEAR(head_on.mean_x("riders"), head_on.mean_x("red"), 2);  // stuck in its midst
        EXPECT_GT(head_on["riders.dead"], 2 * head_on["red.dead"]);
    }
    EXPECT_GT(killed, 5 * lost);  // 9 times over 40 seeds
}

TEST(SlowBuiltIn, TheCitysColumnsMeetOnThreeBridges) {
    for (int seed = 1; seed <= 3; ++seed) {
        Battle city("city", seed, {"steps=80"});
        for (const double y : {12.5, 32.0, 51.5}) {
            for (const std::string side : {"blue", "red"})
                EXPECT_GT(city.count(side, 38, y - 2, 56, y + 2), 3) << side << " at " << y;
        }
        city.run_to(300);
        EXPECT_GT(city["blue.dead"] + city["red.dead"], 50);
        EXPECT_GT(city.count("blue", 68, 0, 96, 64), 0.7 * city["blue.alive"]);
        EXPECT_GT(city.count("red", 0, 0, 28, 64), 0.7 * city["red.alive"]);
    }
}

TEST(SlowBuiltIn, ThePassHoldsUntilScoutsComeOverTheRidge) {
    for (int seed = 1; seed <= 3; ++seed) {
        Battle ridge("ridge", seed);
        EXPECT_EQ(ridge.count("blue", 0, 0, 58, 36), ridge["blue.alive"]);  // at the low pass
        EXPECT_GT(ridge.count("scouts", 56, 0, 96, 24), 15);
        EXPECT_LT(ridge["red.dead"], 20);
        ridge.run_to(300);
        EXPECT_GT(ridge["red.dead"], 110);

        const Battle unaided("ridge", seed, {"steps=300", "scouts.count=0"});
        EXPECT_LT(unaided["red.dead"], 40);
        EXPECT_LT(unaided.count("blue", 60, 0, 96, 64), 5);
    }
}

TEST(SlowBuiltIn, FishPanicAndRallyWithHysteresis) {
    const auto bold_share = [](const std::string& b) {
        double sum = 0;
        for (int seed = 1; seed <= 4; ++seed) sum += Battle("panic", seed, {b})["fish.bold_share"];
        return sum / 4;
    };
    const double usual = bold_share("b=1");
    EXPECT_LT(bold_share("b=2"), usual - 0.1);
    EXPECT_GT(bold_share("b=0"), usual + 0.1);

    const Battle hunted("panic", 1);
    const double timid = hunted["fish.alive"] * (1 - hunted["fish.bold_share"]);
    EXPECT_GT(timid, 100);
    EXPECT_GT(hunted["fish.breaks"], timid + 100);  // the others have rallied
    EXPECT_EQ(Battle("panic", 1, {"shark.count=0"})["fish.breaks"], 0);
}

TEST(SlowBuiltIn, TheFrontOfAMillionFolds) {
    // A tenth of the soldiers. The sides first meet along x = 640.
    int blue_bulges = 0;
    int red_bulges = 0;
    for (int seed = 1; seed <= 2; ++seed) {
        const Battle battle("million-battle", seed, {"*.count=50000"});
        for (int y = 0; y < 720; y += 40) {
            const int blue = battle.count("blue", 680, y, 1280, y + 40);
            const int red = battle.count("red", 0, y, 600, y + 40);
            if (blue > red + 100) ++blue_bulges;
            if (red > blue + 100) ++red_bulges;
        }
        EXPECT_GT(battle["blue.dead"], 2500);
        EXPECT_LT(battle["blue.bold_share"], 0.99);
    }
    EXPECT_GE(blue_bulges, 8);
    EXPECT_GE(red_bulges, 8);
}

}  // namespace
}  // namespace throng::test
