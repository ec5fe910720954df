#include <gmock/gmock.h>

#include "throng/experiment/shared_inputs.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/film/free_parameters.h"
#include "throng/scenario/scenario.h"
#include "throng/tracks/measure/filters.h"

namespace throng {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;

/// Two fish in a tank from (100, 200) to (180, 260), 10 cm apart, that swim 0.5 cm a frame down the
/// picture. The second is first seen in frame 2.
Film two_fish() {
    const auto frames = std::make_shared<std::vector<TrackFrame>>();
    for (int frame = 0; frame < 30; ++frame) {
        const double y = 210 + 0.5 * frame;
        frames->push_back({frame, {0, 1}, {{120, y, 0}, {130, y, 0}}});
        if (frame < 2) frames->back() = {frame, {0}, {{120, y, 0}}};
    }
    TrackInfo info{.name = "tank.csv", .fps = 20, .unit = "cm", .meters_per_unit = 0.01};
    info.y_down = true;
    bool is_cut = false;
    return hold_film(tracks_of_frames(info, frames), {.tank = "box:100,200,180,260"}, 1000, is_cut);
}

TEST(Staging, AFishModelTakesItsSetUpFromTheFilm) {
    std::vector<std::string> notes;
    const Film film = two_fish();
    const Staging staging(read_scenario("burst-and-coast"), film, true, notes);
    const Settings& staged = staging.settings();
    EXPECT_EQ(to_toml(staged.get("world.size")), to_toml(Value::List{80.0, 60.0}));
    EXPECT_EQ(staged.get("world.shape"), "box");
    EXPECT_EQ(staged.get("world.edges"), "walls");
    EXPECT_EQ(staged.get("world.seconds_per_step"), 0.05);
    EXPECT_EQ(staged.get("species.fish.count"), 2);
    EXPECT_EQ(staged.get("steps"), 29);
    // The picture's top is the world's.
    EXPECT_EQ(staging.start_file(film), "x,y,hx,hy\n20,50,0,-0.5\n30,49,0,-0.5\n");
    EXPECT_DOUBLE_EQ(staging.scales().speed, 0.5);
    EXPECT_DOUBLE_EQ(staging.scales().spacing, 10);
    EXPECT_THAT(notes, testing::IsEmpty());
}

TEST(Staging, AUsersFileKeepsItsUnitsAndIsFilmedInTheFilms) {
    const Settings own = parse_scenario(
        "world = { meters_per_unit = 0.1, seconds_per_step = 0.03 }\n"
        "species.fish = { speed = 0.03, randomness = 0 }\n"
        "fit = { speed = \"0.5 * speed : 2 * speed\", \"fish.latency\" = [0, \"dt\"] }\n",
        "own.toml");
    std::vector<std::string> notes;
    const Film film = two_fish();
    const Staging staging(own, film, false, notes);
    EXPECT_THAT(staging.settings().get("world.size").list()[0].number(), DoubleNear(8, 1e-9));

    Settings settings = staging.settings();
    const std::vector<FreeParameter> free = apply_fit_table(settings, staging.scales());
    ASSERT_EQ(free.size(), 2U);
    EXPECT_EQ(free[0].path, "species.fish.latency");
    EXPECT_EQ(free[0].high, 0.03);
    EXPECT_EQ(free[1].low, 0.015);
    EXPECT_EQ(free[1].high, 0.06);

    // 0.03 dm in 0.03 s is the film's 10 cm a second, though a frame is 1⅔ steps.
    SharedInputs inputs(1 << 30, {{film_start_name, staging.start_file(film)}});
    const Film run = film_run(*ScenarioRun::start(settings, inputs, {}), staging.filming(), 30,
                              [] { return true; });
    const Observations seen = run.observed({}, 1000);
    EXPECT_EQ(seen["speed"].values.size(), 58U);
    EXPECT_THAT(seen["speed"].values, testing::Each(DoubleNear(10, 1e-3)));
    EXPECT_THAT(seen["wall_gap"].values.front(), DoubleNear(10, 1e-3));
}

TEST(Staging, WhatKeepsRunsFromStartingAtRealFramesIsSaid) {
    for (const auto& [text, said] :
         {std::pair{"species.fish.count = 7", "the film has 2"},
          {"species.fish = { count = 8, start.file = 'old/film-start.csv' }", "the film has 2"},
          {"world.size = [5, 5]\nspecies.fish = {}", "the film spans"}}) {
        std::vector<std::string> notes;
        const Staging staging(parse_scenario(text, "own.toml"), two_fish(), false, notes);
        EXPECT_THAT(notes, testing::ElementsAre(HasSubstr(said)));
        EXPECT_EQ(staging.start_file(two_fish()), "");
    }
}

TEST(Staging, EachWholeNumberGetsAnEqualShareOfItsRange) {
    const FreeParameter heeded{.low = 1, .high = 4, .is_whole = true};
    EXPECT_EQ(heeded.at(0), 1);
    EXPECT_EQ(heeded.at(0.24), 1);
    EXPECT_EQ(heeded.at(0.76), 4);
    EXPECT_EQ(heeded.at(1), 4);
}

}  // namespace
}  // namespace throng
