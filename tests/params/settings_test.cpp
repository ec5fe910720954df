#include "throng/params/settings.h"

#include "support/checks.h"
#include "throng/script/formula.h"
#include "throng/simulation/color.h"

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

double value_of(const std::string& text) {
    return Formula(text).evaluate([](const std::string& name) { return name == "n" ? 100 : 0.25; });
}

TEST(Formulas, FollowTheRulesOfArithmetic) {
    const std::vector<std::pair<const char*, double>> cases = {
        {"= n - round(n * größe)", 75},
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 2 - 1", 5},
        {"8 / 2 / 2", 2},
        {"-2 ^ 2", -4},
        {"2 ^ 3 ^ 2", 512},
        {"2 ^ -2", 0.25},
        {"(-2) ^ 3", -8},
        {"10 ^ 6", 1e6},
        {"0 ^ 0", 1},
        {"0 ^ 1.5", 0},
        {"n ^ .5", 10},
        {"2 * -3", -6},
        {"1e3 + +1", 1001},
        {"round(2.5)", 3},
        {"round(-2.5)", -3},
        {"abs(-4)", 4},
        {"sqrt (n)", 10},
        {"exp(0)", 1},
        {"log(1)", 0},
        {"floor(-2.5)", -3},
        {"tanh(-1e308)", -1},
        {"cos(0) + sin(0)", 1},
        {"if(n < 100, 1, 2) + if(n <= 100, 10, 20)", 12},
        {"if(n > 100, 1, if(n >= 100, 2, 3)) * 2", 4},
        {"if(1 < 2, 5, 1 / 0)", 5},
        {"2 ** 3 % 5", 3},
        {"1 if 0 < n <= 100 and not n == 3 else 2", 1},
        {"if + not - lambda", 0.25},
        {"clamp(n, 0, 7) * sign(-2)", -7},
        {"min(3, n, 2)", 2},
        {"max(3,n)", 100}};
    for (const auto& [text, expected] : cases) EXPECT_EQ(value_of(text), expected) << text;
    for (const double base : {1e-9, 0.3, 0.7071, 1.0, 1.5, 2.0, 1e12}) {
        const auto lookup = [&](const std::string& /*name*/) { return base; };
        EXPECT_NEAR(Formula("x ^ 1.7").evaluate(lookup) / std::pow(base, 1.7), 1, 2e-14);
    }
    EXPECT_THAT(Formula("b + a * b").names(), ElementsAre("b", "a"));
}

TEST(Formulas, AgreeWithTheCLibrary) {
    for (int i = -300; i <= 300; ++i) {
        const double x = 0.0731 * i;
        const auto at_x = [&](const char* text) {
            return Formula(text).evaluate([&](const std::string& /*name*/) { return x; });
        };
        EXPECT_NEAR(at_x("sin(x)"), std::sin(x), 1e-14);
        EXPECT_NEAR(at_x("cos(x)"), std::cos(x), 1e-14);
        EXPECT_NEAR(at_x("tanh(x)"), std::tanh(x), 1e-15);
        EXPECT_NEAR(at_x("log(abs(x) + 0.01)"), std::log(std::abs(x) + 0.01), 1e-14);
    }
}

TEST(Formulas, SayWhatIsWrong) {
    const std::vector<std::pair<std::string, const char*>> cases = {
        {"=", "a number, a name or '(' at the formula's end"},
        {"2 n", "expected +, -, *, / or ^ in the formula, at 'n'"},
        {"0,5", "at ',5'"},
        {"(1", "')'"},
        {"abs(1, 2)", "')'"},
        {"min(1)", "a second number"},
        {"rond(1)", "did you mean 'round'"},
        {"min(1 / 0, 1)", "divides by zero"},
        {"0 ^ -1", "divides by zero"},
        {"sqrt(-1)", "root of -1"},
        {"(-8) ^ 0.3", "root of -8"},
        {"log(0)", "logarithm of 0"},
        {"if(1 < 2, 3)", "a second number for if"},
        {"'a'", "only numbers and names"},
        {"exp(1000)", "too large"},
        {"9 ^ 9 ^ 9", "too large"},
        {"1e999", "too large"},
        {std::string(100'000, '('), "32 levels"},
        {std::string(100'000, '-'), "32 levels"}};
    for (const auto& entry : cases)
        EXPECT_THAT(refusal([&] { value_of(entry.first); }), HasSubstr(entry.second));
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
