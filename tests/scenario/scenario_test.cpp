#include "throng/scenario/scenario.h"

#include <array>
#include <cmath>

#include "support/checks.h"
#include "support/property.h"
#include "throng/scenario/models.h"
#include "throng/scenario/text/toml_text.h"

namespace throng::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string reef = R"(title = "Récif" # a comment with [brackets] and "quotes
[world]
size = [100, 80.5]

[obstacles]
map = "maps/reef.png"
discs = [
  [1, 2, 3],
]

[species.fish]
count = 12
start.file = '/data/start.csv'

[species.fish.school]
)";

std::string problem(const std::string& text) {
    return refusal([&] { checked_model(parse_scenario(text, "s.toml")); });
}

std::string repeated(const std::string& piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
}

TEST(Scenario, ReadsValuesTablesAndPaths) {
    const Settings settings = parse_scenario(reef, "in/s.toml", "in");
    EXPECT_EQ(settings.get("world.size"), Value(Value::List{100.0, 80.5}));
    EXPECT_EQ(settings.get("species.fish.count"), Value(12));
    EXPECT_TRUE(settings.has_table("species.fish.school"));
    EXPECT_FALSE(settings.has_table("species.fish.flee"));
    EXPECT_EQ(settings.get("obstacles.map"), Value("in/maps/reef.png"));
    EXPECT_EQ(settings.get("species.fish.start.file"), Value("/data/start.csv"));
    EXPECT_EQ(refusal([&] { settings.refuse("species.fish.count", "no"); }),
              "in/s.toml:12: species.fish.count: no");
}

TEST(Scenario, ReadsAsPeopleSaveIt) {
    std::string windows;
    for (const char letter : reef) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    std::string western = windows;
    western.replace(western.find("é"), 2, "\xe9");
    std::string utf16 = "\xff\xfe";
    for (const char letter : western) utf16 += {letter, '\0'};

    const std::string clean = write_scenario(parse_scenario(reef, "s.toml"));
    for (const std::string& saved :
         {"\xef\xbb\xbf" + windows, western, utf16, reef.substr(0, reef.size() - 1)})
        EXPECT_EQ(write_scenario(parse_scenario(saved, "s.toml")), clean);
}

TEST(Scenario, ErrorsNameTheLineTheKeyAndTheCure) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"\n\nstpes = 5", "s.toml:3: stpes", "did you mean 'steps'?"},
        {"[species.fish]\n[species.fish.scool]", "s.toml:2: species.fish.scool", "'school'"},
        {"[species.fish]\nlatency = 1.5", "s.toml:2: species.fish.latency", "not 1.5"},
        {"[species.fish]\nspeed = nan", "s.toml:2: species.fish.speed", "expected a number"},
        {"zzz = 1\naaa = 1", "s.toml:1: zzz", "unknown key"},
        {"[species.a.flee]\nfrom = ['b']\nrange = 1", "s.toml:2", "no species \"b\""},
        {"model = 'agent'", "s.toml:1: model", "did you mean 'agents'?"},
        {"model = 3", "s.toml:1: model", "expected text"},
        {"\nformat = 2\nnew_key = 1", "s.toml:2: format", "newer throng"},
        {"format = 'one'", "s.toml:1: format", "expected 1"},
        {"\"world.size\" = [1, 2]", "s.toml:1: \"world.size\"", "hold a dot"},
        {"[species.'a.b']", "s.toml:1", "hold a dot"},
        {"[species.'=1+1']", "s.toml:1", "cannot be a name"},
        {"[[species]]\ncount = 1", "s.toml:1: species", "single brackets"},
        {"title = 2024-01-01", "s.toml:1: title", "in quotes"},
        {"seed = 1\nseed = 2", "s.toml:2", "seed"},
        {"[species.fish]\nspeed = 0,3", "s.toml:2", "as 0.5"},
        {"[species.fish]\nspeed = .3", "s.toml:2", "starts with a digit"},
        {"[world]\nedges = wrap", "s.toml:2", "text goes in quotes"},
        {"title = “Fish”", "s.toml:1", "straight quotes"},
        {"seed =\u00a01", "s.toml:1", "no-break space"},
        {"[species.Möwe]", "s.toml:1", "quotes"},
        {"obstacles.block_sight = True", "s.toml:1", "small letters"},
        {R"(obstacles.map = "C:\Users\me.png")", "s.toml:1", "single quotes"},
        {"\n[.world]", "s.toml:2", "name of a table"},
    };
    for (const auto& [text, origin, cure] : cases)
        EXPECT_THAT(problem(text), AllOf(StartsWith(origin), HasSubstr(cure))) << text;
}

TEST(Scenario, SizeIsLimited) {
    const std::string largest = reef + "#" + std::string(max_scenario_bytes - reef.size() - 1, 'x');
    EXPECT_EQ(problem(largest), "accepted");
    EXPECT_THAT(problem(largest + "x"), HasSubstr("limit of 1 MB"));
}

TEST(Scenario, DepthIsLimitedInEveryFormOfNesting) {
    const auto forms = [](int levels) -> std::vector<std::string> {
        return {
            "a = " + repeated("[", levels) + repeated("]", levels),
            "a = " + repeated("{a=", levels) + "1" + repeated("}", levels),
            repeated("a.", levels) + "a = 1",
            repeated("'a'.", levels) + "a = 1",
            "[" + repeated("a.", levels - 1) + "a]",
            "[" + repeated("a.", levels - 17) + "a]\nb = " + repeated("[", 16) + repeated("]", 16),
            "s = '''it's''''\n" + repeated("a.", levels) + "a = 1"};
    };
    for (const std::string& text : forms(32))
        EXPECT_EQ(refusal([&] { read_toml(text); }), "accepted") << text;
    for (const int levels : {33, 200'000}) {
        for (const std::string& text : forms(levels))
            EXPECT_THAT(problem(text), HasSubstr("more than 32 levels")) << text.substr(0, 40);
    }
    const std::string noise = repeated("[{.", 50);
    EXPECT_EQ(problem("about = \"\"\"\\\"\"\"" + noise + "\n\"\"\" # " + noise + "\n" + reef),
              "accepted");
}

TEST(Scenario, WhatIsWrittenReadsBackTheSame) {
    check_property(200, [] {
        Settings settings = parse_scenario(reef, "s.toml");
        std::string title = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127));
        const double speed = std::ldexp(*rc::gen::inRange(1, 1 << 30), -*rc::gen::inRange(25, 60));
        settings.set("title", title + "é", "test");
        settings.set("species.Große Möwe.speed", speed, "test");
        settings.set("seed", *rc::gen::nonNegative<std::int64_t>(), "test");

        const Settings back = parse_scenario(write_scenario(settings), "back.toml");
        RC_ASSERT(back.tables().size() == settings.tables().size());
        for (const Settings::Table& table : settings.tables()) {
            for (const auto& [path, parameter] : table.keys) {
                RC_ASSERT(to_toml(back.get(path)) == to_toml(settings.get(path)));
                RC_ASSERT(back.is_set(path) == !settings.get(path).is_none());
            }
        }
        RC_ASSERT(back.get("species.Große Möwe.speed").number() == speed);
    });
}

TEST(Scenario, DamagedTextIsReadOrRefusedWithItsLine) {
    const std::vector<std::string> pieces = {
        "[",      "]",  "[[", "{",      "}",      "=",  ".",          ",",       "\"", "'",
        R"(""")", "\\", "\n", "#",      " ",      "-",  "+",          "_",       "0",  "e",
        ":",      "T",  "é",  "\u00a0", "\u3000", "0x", "1979-05-27", "07:32:00"};
    check_property(3000, [&] {
        std::string text = reef;
        for (int edits = *rc::gen::inRange(1, 5); edits > 0; --edits) {
            const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(16, text.size()));
            text.replace(at, *rc::gen::inRange(0, 3), *rc::gen::elementOf(pieces));
        }
        const std::string message = problem(text);
        RC_ASSERT(message == "accepted" || message.starts_with("s.toml:"));
    });
}

}  // namespace
}  // namespace throng::test
