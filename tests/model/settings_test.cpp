#include "throng/model/settings.h"

#include "support/checks.h"
#include "throng/model/color.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Schema& schema() {
    static const Schema sections{
        run_section(),
        {.pattern = "species.*",
         .optional = true,
         .parameters =
             {{.name = "speed", .range = {0, 9}, .default_value = 1.0},
              {.name = "picks", .kind = Kind::count, .range = {1, 9}, .allows_all = true},
              {.name = "spots", .kind = Kind::numbers, .depth = 2, .form = "[[x, y], ...]"}}},
        {.pattern = "species.*.start"},
        {.pattern = "species.*.flee",
         .optional = true,
         .parameters = {{.name = "from", .kind = Kind::species, .required = true}}},
    };
    return sections;
}

TEST(Settings, GiveDefaultsAndBringValuesIntoTheirForm) {
    Settings settings(schema(), "a.toml");
    settings.set("species.b.picks", 4.0, "a.toml:1");
    settings.set("species.a.flee.from", "b", "a.toml:2");
    EXPECT_EQ(settings.get("species.b.speed"), Value(1.0));
    EXPECT_EQ(settings.get("species.b.picks"), Value(4));
    EXPECT_EQ(to_toml(settings.get("species.a.flee.from")), R"(["b"])");
    settings.check_complete();

    std::vector<std::string> tables;
    for (const Settings::Table& table : settings.tables()) tables.push_back(table.path);
    EXPECT_THAT(tables, ElementsAre("", "species.a", "species.a.start", "species.a.flee",
                                    "species.b", "species.b.start"));
}

TEST(Settings, SayWhereWhatIsWrongAndWhatWouldBeRight) {
    Settings settings(schema(), "a.toml");
    const auto refused = [&](const char* path, const Value& value) {
        return refusal([&] { settings.set(path, value, "a.toml:7"); });
    };
    EXPECT_EQ(refused("species.a.speed", 10),
              "a.toml:7: species.a.speed: expected a number from 0 to 9, not 10");
    EXPECT_THAT(refused("species.a.speed", std::nan("")), HasSubstr("not nan"));
    EXPECT_THAT(refused("species.a.picks", 1.5),
                HasSubstr(R"(a whole number from 1 to 9, or "all")"));
    EXPECT_THAT(refused("species.a.spots", Value::List{1, 2}), HasSubstr("[[x, y], ...]"));
    EXPECT_THAT(refused("species.a.spede", 1), HasSubstr("did you mean 'speed'?"));
    EXPECT_THAT(refused("species.a.fle.from", 1), HasSubstr("did you mean 'flee'?"));
    EXPECT_THAT(refused("species.a.from", 1), HasSubstr("belongs in [species.NAME.flee]"));
    EXPECT_THAT(refused("species.a.flee", 1), HasSubstr("expected a table"));
    EXPECT_THAT(refused("seed.low", 1), HasSubstr("no table"));
    EXPECT_THAT(refused("species.=cmd.speed", 1), HasSubstr("cannot be a name"));
    EXPECT_TRUE(settings.names("species").empty());

    settings.open("species.a.flee", "a.toml:9");
    EXPECT_THAT(refusal([&] { settings.check_complete(); }),
                HasSubstr("a.toml:9: species.a.flee.from: missing"));
}

TEST(Values, QuoteText) {
    EXPECT_EQ(to_toml("a\"b\\c\nd\te"), R"("a\"b\\c\nd\u0009e")");
}

TEST(Colors, AreHexOrNames) {
    EXPECT_EQ(parse_color("#12aB3c"), 0x12ab3c);
    EXPECT_EQ(parse_color("#f80"), 0xff8800);
    EXPECT_EQ(parse_color("Teal"), 0x008080);
    EXPECT_THAT(refusal([] { parse_color("#12345"); }), HasSubstr("#rrggbb"));
}

}  // namespace
}  // namespace throng::test
