#include <set>

#include "support/scenes.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* busy_scene = R"(
    world = { size = [60, 60] }
    obstacles = { count = 6, radius = 3, discs = [[30, 30, 4]], polygons = [[[5, 40], [15, 40], [9, 50]]] }
    [species.crab]
    start = { file = "crabs" }
    [species.fish]
    count = 300
    school = {}
    flee = { from = ["shark"] }
    chase = { prey = ["crab"], catch_range = 0.5 }
    avoid = {}
    [species.shark]
    count = 20
    )";

GivenInputs busy_inputs() {
    GivenInputs inputs;
    for (int i = 0; i < 30; ++i)
        inputs.rows["crabs"].push_back({static_cast<std::uint32_t>(i), 0, {22 + 0.1 * i, 30}});
    inputs.rows["crabs@1"] = inputs.rows["other"] = {{0, 0, {22, 30}}};
    inputs.maps["other"] = {9, 9, std::vector<std::uint8_t>(81)};
    inputs.maps["other"].solid[0] = 1;
    return inputs;
}

/// All that a user can see of a short run.
std::string outcome(const Settings& settings) {
    const auto simulation = start(settings, {1}, busy_inputs());
    const Frame frame = run(*simulation, 12).frame();
    std::ostringstream seen;
    seen << simulation->hash() << frame.meters_per_unit << ' ' << frame.seconds_per_step;
    for (const SpeciesFrame& species : frame.species) seen << species.color << species.body_length;
    for (const Metric& metric : simulation->metrics()) seen << metric.value.value_or(-1);
    return seen.str();
}

Value another_value(const Parameter& parameter, const Value& present) {
    const std::map<std::string, Value> special = {
        {"size", Value::List{70, 70}},
        {"discs", Value::List{}},
        {"polygons", Value::List{}},
        {"region", Value::List{Value::List{0, 0}, Value::List{30, 30}}},
        {"offset", Value::List{0.1, 0}},
        {"scale", 0.99},
        {"color", "teal"},
        {"max_turn", 3},
    };
    if (special.contains(parameter.name)) return special.at(parameter.name);
    switch (parameter.kind) {
        case Kind::number:
            return present.is_none() ? 0.7 : present.number() / 2;
        case Kind::count:
            return present.is_whole() ? present.whole() + 1 : 1;
        case Kind::flag:
            return !present.flag();
        case Kind::choice:
            return parameter.choices.back();
        case Kind::species:
            return Value::List{"crab", "shark"};
        default:
            return "other";
    }
}

TEST(Parameters, EachOneChangesTheResult) {
    const Settings base = scene(busy_scene);
    const std::string unchanged = outcome(base);
    // `motion` has one choice so far, and the nearest prey is the same among any nearest few.
    const std::set<std::string> idle{"species.fish.motion", "species.fish.chase.nearest"};
    const std::set<std::string> of_files{"file", "frame", "scale", "offset"};
    std::set<const Section*> walked;
    for (const Settings::Table& table : base.tables()) {
        if (table.path.starts_with("species.") && !table.path.starts_with("species.fish")) continue;
        walked.insert(table.section);
        for (const Parameter& parameter : table.section->parameters) {
            if (table.path.empty() && parameter.name != "seed") continue;  // the front ends'
            const std::string path =
                join_path(of_files.contains(parameter.name) ? "species.crab.start" : table.path,
                          parameter.name);
            Settings settings = base;
            settings.set(path, another_value(parameter, base.get(path)), "test");
            EXPECT_EQ(outcome(settings) == unchanged, idle.contains(path)) << path;
        }
    }
    EXPECT_EQ(walked.size(), base.schema().size()) << "the scene must use every table";
}

TEST(Parameters, ThatDoNotFitTogetherAreRefusedByName) {
    const std::vector<std::tuple<Changes, const char*, const char*>> cases = {
        {{"size=[100]"}, "world.size", "[x, y] or [x, y, z]"},
        {{"size=[100,50]", "shape=round"}, "world.size", "equal sides"},
        {{"fish.speed=50"}, "species.fish.speed", "half the world"},
        {{"size=[1e7,1e7]"}, "species.fish.speed", "10^7"},
        {{"sensory_range=1e-6"}, "school.sensory_range", "10^7"},
        {{"from=['sharc']"}, "flee.from", "did you mean 'shark'"},
        {{"fish.color=bleu"}, "fish.color", "did you mean 'blue'"},
        {{"species.crab.speed=1"}, "species.crab.count", "missing"},
        {{"species.shark.flee.range=1"}, "species.shark.flee.from", "missing"},
        {{"discs=[[1,2]]"}, "obstacles.discs", "[x, y, radius]"},
        {{"discs=[[1,2,0]]"}, "obstacles.discs", "above 0"},
        {{"discs=[[900,2,1]]"}, "obstacles.discs", "far outside"},
        {{"polygons=[[[0,0],[1,1],[2,2]]]"}, "obstacles.polygons", "no area"},
        {{"size=[9,9,9]", "polygons=[[[0,0],[1,0],[2,2]]]"}, "obstacles.polygons", "only 2-D"},
        {{"size=[9,9,9]", "map=any.png"}, "obstacles.map", "only 2-D"},
        {{"fish.start.region=[[0,0],[101,5]]"}, "start.region", "outside the world"},
        {{"fish.start.region=[[9,0],[1,5]]"}, "start.region", "lower corner"},
        {{"fish.start.region=[[1,1],[2,2]]", "discs=[[1,1,5]]"}, "start.region", "no free place"},
        {{"fish.count=100000000000"}, "species.fish.count", "memory"},
    };
    for (const auto& [changes, key, cause] : cases) {
        const Settings settings = school(changes);
        EXPECT_THAT(
            refusal([&] { start(settings, {.threads = 1, .memory_bytes = 1'000'000'000}); }),
            AllOf(HasSubstr(key), HasSubstr(cause)));
    }
    EXPECT_THAT(refusal([] { start(scene("")); }), HasSubstr("[species.fish]"));
}

TEST(Parameters, SixtyFourSpeciesSchoolTogetherAndOneMoreIsRefused) {
    Settings settings = scene("world.size = [40, 40]");
    Value::List all;
    for (int i = 0; i < 64; ++i) all.emplace_back("s" + std::to_string(i));
    for (const Value& name : all) {
        settings.set("species." + name.text() + ".count", 2, "test");
        settings.set("species." + name.text() + ".school.with", all, "test");
    }
    const auto simulation = start(settings);
    run(*simulation, 500);
    double agreement = 0;
    for (const SpeciesFrame& species : simulation->frame().species)
        agreement += species.headings[0] * simulation->frame().species[0].headings[0] +
                     species.headings[1] * simulation->frame().species[0].headings[1];
    EXPECT_GT(agreement / 64, 0.8);
    EXPECT_THAT(refusal([&] { start(changed(settings, {"species.extra.count=1"})); }),
                HasSubstr("the most is 64"));
}

TEST(StartFiles, AreScaledShiftedAndCheckedRowByRow) {
    GivenInputs inputs;
    inputs.rows["a.csv"] = {{7, 2, {10, 20}, {0, 5}}, {3, 3, {30, 40}}};
    const Settings settings = school({"fish.start={file='a.csv',scale=2,offset=[1,-1]}"});
    const auto simulation = start(settings, {1}, inputs);
    const Frame frame = simulation->frame();
    EXPECT_THAT(frame.species[0].ids, testing::ElementsAre(3, 7));
    EXPECT_THAT(frame.species[0].positions,
                testing::Pointwise(testing::DoubleNear(1e-7), {61, 79, 21, 39}));
    EXPECT_EQ(heading_of(frame, 1), (Point{0, 1}));
    EXPECT_EQ(simulation->settings().get("species.fish.count"), Value(2));

    EXPECT_THAT(refusal([&] { start(changed(settings, {"fish.start.scale=3"}), {1}, inputs); }),
                AllOf(HasSubstr("a.csv:3"), HasSubstr("[91, 119] is outside the world")));
    EXPECT_THAT(refusal([&] { start(changed(settings, {"discs=[[21,39,1]]"}), {1}, inputs); }),
                AllOf(HasSubstr("a.csv:2"), HasSubstr("obstacle")));
}

}  // namespace
}  // namespace throng::test
