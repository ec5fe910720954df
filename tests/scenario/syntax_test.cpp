#include "support/checks.h"
#include "throng/scenario/scenario.h"

namespace throng::test {
namespace {

TEST(Syntax, SlipsAreToldInPlainWords) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[world\n", "a heading is a name in brackets"},
        {"[world]]", "more follows where the line should end"},
        {"steps 100", "a line is KEY = VALUE"},
        {"// comment", "a line is KEY = VALUE"},
        {"steps =\n", "the value is missing"},
        {"steps = 1 2", "more follows where the line should end"},
        {"steps = 1\nsteps = 2", "in use already"},
        {"[world]\n[world]", "in use already"},
        {"title = \"Fish\n", "the closing quote is missing"},
        {"title = '''Fish\n", "the closing quote is missing"},
        {R"(title = "a\q")", "a backslash has a special meaning"},
        {"world.size = [1, 2", "ends with ']'"},
        {"world.size = [1 2]", "one comma between its items"},
        {"world = { size = [1, 2]\n", "on one line"},
        {"steps = 01", "an extra 0"},
        {"steps = 99999999999999999999", "the number is too large"},
        {"steps = 1+2", "the value is not a number"},
        {"title = fish", "or a [list]; text goes in quotes"},
    };
    for (const auto& one : cases) {
        const std::string said = refusal([&] { parse_scenario(one.first, "s.toml"); });
        EXPECT_THAT(said, testing::HasSubstr(one.second)) << one.first;
        EXPECT_THAT(said, testing::Not(testing::HasSubstr("saw "))) << one.first;
    }
}

}  // namespace
}  // namespace throng::test
