#include <set>

#include "support/scenes.h"
#include "throng/core/text.h"
#include "throng/script/formula.h"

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
    vicsek = { range = 4 }
    couzin = {}
    boids = {}
    pair = { attraction = "r - 3" }
    flee = { from = ["shark"] }
    chase = { prey = ["crab"], catch_range = 0.5 }
    avoid = {}
    [species.shark]
    count = 20
    )";

constexpr const char* busy_battle = R"(
    world = { size = [60, 60] }
    terrain = { heights = "hills" }
    fields = { method = "grid", cell = 1 }
    [species.crab]
    count = 40
    [species.fish]
    count = 100
    enemies = ["shark"]
    motion = "free"
    speed = { bold = 1, timid = 0.5 }
    climb.up = { of = "enemies", turn = 20, weight = { bold = 1, timid = -1 } }
    follow = {}
    goal = { at = [30, 30], radius = 10 }
    flow = { vector = [0.3, 0] }
    [species.fish.morale]
    surface = "butterfly"
    a = { friend = 0.2, enemy = -0.3, constant = 0.1 }
    b = { friend = 0.1, enemy = 0.1, constant = 0.4 }
    c = { friend = 0.1, enemy = 0.1, constant = 0.1 }
    d = { friend = 0.1, enemy = 0.1, constant = 0.1 }
    limit = 1.5
    [species.shark]
    count = 100
    flow = { rasters = ["hills", "hills"], weight = 0.1 }
    enemies = ["fish"]
    morale = { switch = 3 }
    )";

constexpr const char* busy_firefight = R"(
    world = { size = [60, 60] }
    terrain = { heights = "hills", block_sight = true }
    patches.other = { start = 0.5 }
    [species.crab]
    count = 40
    [species.fish]
    count = 100
    radius = 0.5
    enemies = ["shark"]
    fire = { range = 30, rate = 0.5, hit = 0.2 }
    morale = { width = 4, start_bold = true, losses = 1, suppression = 1, rally = 4, memory = 3 }
    [species.shark]
    count = 100
    enemies = ["fish"]
    fire = { range = 30, rate = 0.5 }
    )";

GivenInputs busy_inputs() {
    GivenInputs inputs;
    inputs.rasters["hills"] = {5, 1, {0, 1, 2, 3, 12}, 10, 10};
    inputs.rasters["other"] = {2, 1, {1, 0}, 10, 10};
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
    for (const SpeciesFrame& species : frame.species)
        seen << species.color << species.body_length << name_of(species.figure);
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
        {"method", "pairs"},
        {"friends", "crab"},
        {"enemies", "crab"},
        {"matrix", Value::List{Value::List{1, 0}, Value::List{0, 0}}},
        {"at", "start"},
        {"vector", Value::List{0, 0.3}},
        {"rasters", Value::List{"other", "other"}},
    };
    if (parameter.name == "at" && parameter.kind == Kind::species) return "crab";
    if (special.contains(parameter.name)) return special.at(parameter.name);
    if (is_curve(parameter)) return "0.5 - r / 60";
    switch (parameter.kind) {
        case Kind::number:
            return present.is_number() ? present.number() / 2 : 0.7;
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

/// Whether changing one parameter alone changes what a user sees, in a scene where it applies.
bool has_effect(const std::string& pattern, const Parameter& parameter, const std::string& key) {
    const auto is_among = [](const std::string& word, const std::set<std::string>& words) {
        return words.contains(word);
    };
    const std::vector<std::string> parts = split(pattern, '.');
    const std::string kind = parts.size() > 2 ? parts[2] : pattern;
    const bool in_battle =
        is_among(kind, {"terrain", "fields", "morale", "climb", "follow", "goal", "flow"}) ||
        is_among(key, {"friends", "enemies"}) || key.ends_with(".bold") || key.ends_with(".timid");
    const bool under_fire = kind == "fire" || (kind == "terrain" && key != "max_slope") ||
                            is_among(key, {"presence", "hits_to_kill", "time_gap", "losses",
                                           "suppression", "memory", "rally"}) ||
                            (pattern == "species.*" && key == "radius");
    const char* const peaceful = in_battle ? busy_battle : busy_scene;
    Settings settings = scene(under_fire ? busy_firefight : peaceful);

    std::string table = pattern;
    if (parts.size() > 1) {
        table = is_among(key, {"switch", "rasters"}) ? "species.shark" : "species.fish";
        if (is_among(key, {"file", "frame", "scale", "offset"})) table = "species.crab";
        if (parts.size() > 2) table += "." + kind + (parts.size() > 3 ? ".up" : "");
    }
    if (in_battle &&
        is_among(kind, {"school", "vicsek", "couzin", "boids", "pair", "flee", "chase", "avoid"})) {
        settings = changed(settings, {"fish.speed=0.5", "edges=walls", "species.fish.avoid={}",
                                      "species.fish.school={}", "species.fish.flee.from=shark",
                                      "species.fish.chase.prey=crab", "species.fish.vicsek.range=4",
                                      "species.fish.couzin={}", "species.fish.boids={}",
                                      "species.fish.pair.attraction=r"});
    }
    const std::string unchanged = outcome(settings);
    const std::string path = join_path(table, key);
    settings.set(path, another_value(parameter, settings.get(path)), "test");
    return outcome(settings) != unchanged;
}

/// In tests/script and studio_keys_test.cpp.
bool is_tested_elsewhere(const Section& section, const Parameter& parameter) {
    const std::string& table = section.pattern;
    return table.starts_with("studio") || table == "fit" || table.starts_with("report") ||
           table.starts_with("rules.") || table.starts_with("patches.") ||
           table.ends_with(".state") || !section.implied.empty() || parameter.holds_script ||
           parameter.name == "script_file";
}

TEST(Parameters, EachOneChangesTheResult) {
    // The nearest prey or target is the same among any nearest few. The others act in the reader of
    // the file.
    const std::set<std::string> idle{"species.*.chase.nearest", "species.*.fire.nearest",
                                     "species.*.start.columns", "terrain.cell_unit"};
    // These act through other parameters: see links_test.cpp.
    const std::set<std::string> links{"vars.*", "sets.*", "species.*.like", "species.*.template"};
    // These act on the network: see dis/sender_test.cpp.
    const std::set<std::string> of_dis{"species.*.force", "species.*.entity_type"};
    for (const Section& section : find_model("agents").schema) {
        for (const Parameter& parameter : section.parameters) {
            if (section.pattern.empty() && parameter.name != "seed") continue;  // the front ends'
            const std::string path = join_path(section.pattern, parameter.name);
            if (links.contains(path) || path.starts_with("events.")) continue;  // events_test.cpp
            if (section.pattern == "dis" || of_dis.contains(path) ||
                is_tested_elsewhere(section, parameter))
                continue;
            EXPECT_NE(has_effect(section.pattern, parameter, parameter.name), idle.contains(path))
                << path;
            for (const Parameter& part : parameter.parts) {
                if (!part.form.empty()) continue;  // see variation_test.cpp
                EXPECT_TRUE(has_effect(section.pattern, part, parameter.name + "." + part.name))
                    << path << "." << part.name;
            }
        }
    }
}

TEST(Parameters, OfABattleThatDoNotFitAreRefusedByName) {
    const Changes in_3d{"size=[64,64,64]", "*.start.region=[[0,0,0],[9,9,9]]"};
    const auto with = [](Changes changes, const char* change) {
        changes.emplace_back(change);
        return changes;
    };
    const std::vector<std::tuple<Changes, const char*, const char*>> cases = {
        {{"white.enemies=[white]"}, "white.enemies", "its own friend"},
        {{"white.friends=[black]"}, "white.enemies", "both friend and enemy"},
        {{"white.climb.friends.of=frends"}, "friends.of", "did you mean 'friends'"},
        {{"white.climb.friends.well=0.001"}, "friends.well", "a thousandth"},
        {{"white.climb.friends.matrix=[[1,0]]"}, "friends.matrix", "[[xx, xy], [yx, yy]]"},
        {{"soldier.climb.friends.weight={bold=1}"}, "friends.weight", "'timid' is missing"},
        {{"white.climb.friends.weight={bold=1,timd=0}"}, "weight.timd", "did you mean 'timid'"},
        {{"white.speed={bold=1,timid=-1}"}, "speed.timid", "from 0"},
        {{"white.climb.friends.weight=40"}, "white.speed", "the speed times all weights"},
        {{"species.grey={count=1,speed={bold=1,timid=2}}"}, "grey.speed", "[species.grey.morale]"},
        {{"white.morale.width=1e-7"}, "morale.width", "10^7"},
        {{"species.white.goal.at=[99,1]"}, "goal.at", "outside the world"},
        {{"species.white.goal.at=[5,5]", "discs=[[5,5,1]]"},
         "goal.at",
         "obstacle ([6, 5.25] is free)"},
        {{"species.white.goal.at=[]"}, "goal.at", "from 1 to"},
        {{"species.white.goal.at=home"}, "goal.at", "\"start\""},
        {{"species.white.flow.weight=1"}, "flow.vector", "either"},
        {{"species.white.flow={vector=[40,0],carries=true}"}, "white.flow", "half the world"},
        {{"species.white.flow.rasters=[a]"}, "flow.rasters", "two files"},
        {{"method=grid", "cell=0.001"}, "fields.cell", "larger cell"},
        {{"method=grid", "cell=1e-300"}, "fields.cell", "larger cell"},
        {with(in_3d, "method=grid"), "fields.method", "2-D"},
        {with(in_3d, "heights=a"), "terrain.heights", "2-D"},
        {with(in_3d, "species.white.flow.rasters=[a,b]"), "flow.rasters", "2-D"},
        {with(in_3d, "white.climb.friends.turn=9"), "friends.turn", "2-D"},
        {with(in_3d, "white.climb.friends.matrix=[[1,0],[0,1]]"), "friends.matrix", "2-D"},
    };
    for (const auto& entry : cases) {
        EXPECT_THAT(refusal([&] {
                        start(built_in("rout", std::get<0>(entry)),
                              {.threads = 1, .memory_bytes = 1'000'000'000});
                    }),
                    AllOf(HasSubstr(std::get<1>(entry)), HasSubstr(std::get<2>(entry))));
    }
}

TEST(Parameters, ThatAreProbablyNotMeantGetAWarning) {
    const auto warnings = [](const Changes& changes) {
        GivenInputs inputs;
        // As a result folder has it, with every default.
        find_model("agents").start(scene(write_scenario(built_in("rout", changes))), inputs, {1});
        return inputs.warnings;
    };
    EXPECT_THAT(warnings({}), testing::IsEmpty());
    const std::vector<std::pair<Changes, const char*>> cases = {
        {{"white.morale.surface=elliptic"}, "try a = { friend = -0.5, enemy = 0.5 }"},
        {{"white.morale.a=1"}, "morale.a: this has no effect on the surface \"planes\""},
        {{"white.morale={surface='cusp',c=1}"}, "morale.c: this has no effect"},
        {{"edges=walls", "polygons=[[[50,-1],[51,-1],[51,65],[50,65]]]",
          "species.white.goal.at=[60,9]"},
         "50 of 50 agents have no way to [60, 9]"},
        {{"species.white.couzin.orientation=20"}, "nobody attracts"},
        {{"species.white.pair={}"}, "without an attraction or an alignment"},
        {{"max_slope=1"}, "without terrain.heights"},
        {{"update_every=2", "block_sight=true"}, "update_every: this has no effect"},
        {{"method=grid", "block_sight=true"}, "pass through obstacles"},
        {{"method=grid", "cell=4"}, "blurs the width or well of 1;"},
    };
    for (const auto& [changes, text] : cases)
        EXPECT_THAT(warnings(changes), testing::ElementsAre(HasSubstr(text)));
}

TEST(Parameters, WithPartsAreSetWholeOrOneByOneAndWrittenBack) {
    const Settings settings = built_in(
        "rout", {"*.switch=2", "white.speed.timid=3", "white.morale.a=4", "white.morale.a.enemy=-1",
                 "black.morale.a={friend=1}", "black.morale.a={enemy=2}"});
    EXPECT_EQ(settings.get("species.black.morale.switch"), Value(2.0));
    EXPECT_EQ(to_toml(settings.get("species.white.speed")), "{ bold = 1, timid = 3 }");
    EXPECT_EQ(to_toml(settings.get("species.white.morale.a")),
              "{ friend = 0, enemy = -1, constant = 4 }");
    EXPECT_EQ(to_toml(settings.get("species.black.morale.a")),
              "{ friend = 0, enemy = 2, constant = 0 }");
    EXPECT_EQ(write_scenario(scene(write_scenario(settings))), write_scenario(settings));
    EXPECT_THAT(refusal([] { built_in("rout", {"*.width=2"}); }), HasSubstr("ambiguous"));
}

TEST(Parameters, ThatDoNotFitTogetherAreRefusedByName) {
    const std::vector<std::tuple<Changes, const char*, const char*>> cases = {
        {{"size=[100]"}, "world.size", "[x, y] or [x, y, z]"},
        {{"size=[100,50]", "shape=round"}, "world.size", "equal sides"},
        {{"fish.speed=50"}, "species.fish.speed", "half the world"},
        {{"size=[1e7,1e7]"}, "species.fish.speed", "10^7"},
        {{"sensory_range=1e-6"}, "school.sensory_range", "10^7"},
        {{"species.fish.couzin={repulsion=0,orientation=0,attraction=0}"}, "fish.couzin", "10^7"},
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
