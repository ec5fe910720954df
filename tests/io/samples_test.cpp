#include "support/checks.h"
#include "throng/io/files.h"
#include "throng/io/scenario_file.h"
#include "throng/io/tracks/tracks_reader.h"

// The samples are files of a past release, which every later one must open. The checkpoint is what
// `throng run tests/samples/scenario-v1.toml --record 5 --out DIR` wrote then.

namespace throng::test {
namespace {

using testing::ElementsAre;

void expect_sample_values(const Settings& settings) {
    EXPECT_EQ(settings.get("title").text(), "Minnows and a pike");
    EXPECT_EQ(settings.get("seed").whole(), 7);
    EXPECT_EQ(settings.get("world.edges").text(), "walls");
    EXPECT_EQ(to_toml(settings.get("obstacles.polygons")), "[[[90, 10], [100, 10], [95, 20]]]");
    EXPECT_EQ(settings.get("species.minnow.school.update_neighborhood_every").whole(), 10);
    EXPECT_EQ(settings.get("species.pike.chase.catch_range").number(), 0.5);
}

TEST(Samples, AScenarioOfFormat1Starts) {
    const Settings settings = read_scenario(source_path("tests/samples/scenario-v1.toml"));
    expect_sample_values(settings);
    std::vector<std::string> notes;
    const Frame frame = start_simulation(settings, resolved({}), notes)->frame();
    EXPECT_EQ(frame.species.at(0).ids.size(), 20);
    EXPECT_THAT(notes, testing::IsEmpty());
}

TEST(Samples, ASchoolOfFormat2OpensWholeAndGoesOn) {
    throng::Run run = load_checkpoint(source_path("tests/samples/school-v2.throng"), resolved({}));
    expect_sample_values(run.simulation->settings());
    EXPECT_EQ(run.simulation->hash_text(), "7b790e44e05c79a3");  // as in release 0.1.0
    EXPECT_EQ(run.record_every, 5);
    EXPECT_THAT(run.metrics.steps, ElementsAre(0, 10, 13));
    EXPECT_EQ(run.metrics.row(2).at(0).name, "minnow.alive");
    EXPECT_EQ(run.metrics.row(2).at(0).value, 20);

    const Frame saved = run.simulation->frame();
    EXPECT_EQ(saved.step, 13);
    EXPECT_EQ(saved.scenery.discs.size(), 2);
    ASSERT_EQ(saved.species.size(), 2);
    ASSERT_EQ(saved.species[0].ids.size(), 20);
    EXPECT_NEAR(saved.species[0].positions[0], 18.461866, 1e-6);
    EXPECT_NEAR(saved.species[0].positions[1], 10.949365, 1e-6);

    run.simulation->apply({13, SetParameter{"steps", 25}});
    advance(run);
    EXPECT_THAT(run.metrics.steps, ElementsAre(0, 10, 20, 25));
    EXPECT_NE(run.simulation->frame().species[0].positions, saved.species[0].positions);
}

TEST(Samples, ValuesThatDifferByAgentKeepTheirPlaces) {
    const std::vector<OwnValues> expected{
        {"latency", "", {0.8F, 0.75F, 0.5F, 0.9F}},
        {"morale.switch", "", {1.3368043F, 1.544723F, 1.1166148F, 1.4123147F}},
        {"school.weight", "", {0.90944433F, 1.1188127F, 1.1043594F, 0.7832551F}},
        {"speed.bold", "world units a step", {0.25F, 0.35F, 1.5F, 0.125F}}};
    const throng::Run run =
        load_checkpoint(source_path("tests/samples/own-values-v2.throng"), resolved({}));
    EXPECT_EQ(run.simulation->frame().species.at(0).own_values, expected);
    const TracksReader tracks(source_path("tests/samples/tracks-own-values-v1.h5"));
    EXPECT_EQ(tracks.frame(2).species.at(0).own_values, expected);
}

TEST(Samples, ABattleOfFormat2OpensWithItsStateRastersAndStaleFields) {
    throng::Run run = load_checkpoint(source_path("tests/samples/battle-v2.throng"), resolved({}));
    const Frame saved = run.simulation->frame();
    EXPECT_EQ(run.simulation->hash_text(), "5dd1b19e0ec75a9f");  // as in release 0.1.0
    ASSERT_NE(saved.scenery.terrain, nullptr);
    EXPECT_EQ(saved.scenery.terrain->heights.values.at(5), 0.4F);
    EXPECT_THAT(saved.species.at(0).ids, ElementsAre(3, 6));
    EXPECT_NEAR(saved.species[0].positions[0], 30.886498, 1e-6);
    EXPECT_THAT(saved.species[0].boldness, ElementsAre(1, 1));
    EXPECT_THAT(run.simulation->metrics(),
                testing::Contains(testing::FieldsAre("white.breaks", testing::Optional(5))));

    run.simulation->apply({13, SetParameter{"steps", 25}});
    advance(run);
    EXPECT_NE(run.simulation->frame().species[1].positions, saved.species[1].positions);
}

// What `throng run --resume battle-v2.throng --out DIR` wrote in release 0.2.0.
TEST(Samples, ABattleOfFormat3HoldsWhatItsFormat2Held) {
    const throng::Run run =
        load_checkpoint(source_path("tests/samples/battle-v3.throng"), resolved({}));
    EXPECT_EQ(run.simulation->hash_text(), "5dd1b19e0ec75a9f");
    EXPECT_THAT(run.simulation->frame().species.at(0).boldness, ElementsAre(1, 1));
}

TEST(Samples, ACheckpointOfFormat3HoldsScriptsRulesStateAndPatches) {
    const throng::Run run =
        load_checkpoint(source_path("tests/samples/scripts-v3.throng"), resolved({}));
    ScenarioRun& played = *run.simulation;
    const Frame frame = played.frame();
    EXPECT_THAT(frame.species.at(0).own_values.at(0).values, ElementsAre(2.625, 2.625, 2.625, 2.5));
    EXPECT_THAT(frame.species.at(0).own_values.at(1).values, ElementsAre(0, 0.5, 1, 1.5));
    EXPECT_NEAR(played.metric("grass.sum").value_or(0), 5.388547, 1e-6);
    EXPECT_EQ(played.metric("sheep.born"), 1);
    EXPECT_EQ(played.metric("hungry"), 4);

    // A bite becomes energy one step later, so the sample holds the last bites, one of them short.
    played.step();
    const double energy = played.metric("sheep.energy.sum").value_or(0);
    EXPECT_NEAR(energy, 10.375 + 3 * 0.125 + 0.111453, 1e-5);
    EXPECT_NEAR(played.metric("grass.sum").value_or(0), 5.388547 - 4 * 0.125, 1e-5);
    played.step();
    EXPECT_NEAR(played.metric("sheep.energy.sum").value_or(0), energy + 4 * 0.125, 1e-5);
}

TEST(Samples, AFirefightOfFormat3HoldsItsFallenItsShotsAndItsAmmunition) {
    throng::Run run =
        load_checkpoint(source_path("tests/samples/firefight-v3.throng"), resolved({}));
    const Frame saved = run.simulation->frame();
    EXPECT_THAT(saved.species.at(0).ids, ElementsAre(2, 4, 5));
    EXPECT_EQ(saved.species[0].fallen.size(), 3 * 2);
    EXPECT_EQ(saved.shots.size(), 4);
    EXPECT_NEAR(run.simulation->metric("blue.suppression.sum").value_or(0), 13.775649, 1e-5);
    EXPECT_EQ(run.simulation->metric("red.ammunition.sum"), 32);

    run.simulation->step();
    EXPECT_EQ(run.simulation->metric("red.ammunition.sum"), 28);
}

// What `throng run events-v1.toml --replay edits-v1.toml --out DIR` wrote at step 12, in the middle
// of a `for` and of the log.
TEST(Samples, ACheckpointOfFormat2GoesOnWithItsEventsAndItsLog) {
    throng::Run run =
        load_checkpoint(source_path("tests/samples/checkpoint-v2.throng"), resolved({}));
    ScenarioRun& played = *run.simulation;
    EXPECT_EQ(played.settings().get("species.minnow.latency").number(), 0.5);
    EXPECT_NE(played.start_settings().get("species.minnow.latency").number(), 0.5);
    EXPECT_EQ(played.edits_made(), 4);
    EXPECT_EQ(write_edit_log(played.log()),
              write_edit_log(read_edit_log(source_path("tests/samples/edits-v1.toml"))));
    EXPECT_NEAR(played.frame().species.at(0).positions.at(1), 0.25, 1e-6);

    played.apply({12, SetParameter{"steps", 20}});
    advance(run);
    EXPECT_THAT(played.event_results(), ElementsAre(testing::FieldsAre("crowded", 18, std::nullopt),
                                                    testing::FieldsAre("more", 3, std::nullopt)));
    EXPECT_EQ(played.metric("minnow.alive"), 8 + 2 * 4 + 2 - 2 + 3);
    EXPECT_EQ(played.settings().get("species.minnow.speed").number(), 0.5);
}

// What `throng run events-v1.toml --record 4` wrote in release 0.2.0.
TEST(Samples, TracksWithSpeedsOpen) {
    const TracksReader tracks(source_path("tests/samples/tracks-speeds-v1.h5"));
    EXPECT_THAT(tracks.frame(1).species.at(0).speeds, testing::Each(0.25F));
    EXPECT_EQ(tracks.frame(1).species.at(0).speeds.size(), 12);
}

// These two are of scripted-v1.toml. The tracks are what `--replay edits-values-v1.toml --record 4`
// wrote in release 0.2.0.
TEST(Samples, TracksOfFormat2HoldWhatTheLogOfValuesLeadsTo) {
    const std::string log = source_path("tests/samples/edits-values-v1.toml");
    EXPECT_EQ(write_edit_log(read_edit_log(log)), read_file(log));
    std::vector<std::string> notes;
    const auto played = start_simulation(
        read_scenario(source_path("tests/samples/scripted-v1.toml")), resolved({}), notes);
    played->replay(read_edit_log(log));
    const TracksReader tracks(source_path("tests/samples/tracks-v2.h5"));
    ASSERT_EQ(tracks.frame_count(), 4);
    const SpeciesFrame first = tracks.frame(0).species.at(1);
    EXPECT_THAT(first.ids, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(first.own_values.at(0).values, ElementsAre(3.9F, 3, 0.1F, 3, 5));
    EXPECT_EQ(first.own_values, played->frame().species.at(1).own_values);
    EXPECT_THAT(played->layer("grass").raster.values, ElementsAre(0.1F, 0.2F, 0.3F, 1, 2, 3));

    const Frame last = tracks.frame(3);
    EXPECT_THAT(last.species.at(0).ids, ElementsAre(0));
    EXPECT_EQ(last.species.at(1).dead, 2);
    EXPECT_THAT(last.species[1].ids, ElementsAre(0, 1, 3, 4));
}

}  // namespace
}  // namespace throng::test
