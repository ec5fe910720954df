#include "throng/draw/chart/graph.h"

#include <gmock/gmock.h>

#include "throng/draw/markup.h"

namespace throng {
namespace {

using testing::HasSubstr;
using testing::Not;

std::size_t count_of(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST(Graph, AnyBytesStayText) {
    EXPECT_EQ(draw::escaped("<a href=\"x\">&\x01\xff\xef\xbf\xbf鱼"),
              "&lt;a href=&quot;x&quot;&gt;&amp; \xef\xbf\xbd 鱼");
    const std::string name = "</text><b>";
    const GraphAxis axis{name, {name}};
    for (const std::string& svg :
         {draw_svg(Graph{name, axis, {name}, name, {{name, Series::Form::points, 0, {{0, {1}}}}}}),
          draw_svg(HeatMap{name, axis, axis, {0}, {}, {name}}),
          draw_svg(BarChart{name, name, {name, name}, {{name, {{0.5}}}}})}) {
        EXPECT_THAT(svg, Not(HasSubstr("<b>")));
        EXPECT_THAT(svg, HasSubstr("&lt;/text&gt;&lt;b&gt;"));
    }
}

TEST(Graph, ALongNameKeepsBothEnds) {
    const std::string text = draw::shortened("species.fish.school.sensory_range", 10, 100);
    EXPECT_THAT(text, testing::MatchesRegex("species.*….*_range"));
    EXPECT_LE(draw::text_width(text, 10), 100);
}

TEST(Graph, AGapBreaksTheLine) {
    Graph graph{.series = {{.points = {{0, {1}}, {1, {2}}, {2, {}}, {3, {2}}, {4, {1}}}}}};
    const std::string line = R"(fill="none" stroke="#0072b2")";
    EXPECT_EQ(count_of(draw_svg(graph), line), 2U);
    graph.series[0].points[2].y.value = 0;
    EXPECT_EQ(count_of(draw_svg(graph), line), 1U);
}

TEST(Graph, AnIntervalEndsAtItsAxissLimit) {
    const auto reaching = [](double low) {
        return draw_svg(
            Graph{.y = {.limits = {0, 1}},
                  .series = {{.points = {{0, {0.1, low, 0.3}}, {1, {0.5, 0.4, 0.6}}}}}});
    };
    EXPECT_EQ(reaching(-0.1), reaching(0));
    EXPECT_NE(reaching(0.05), reaching(0));
}

TEST(Graph, OddValuesGiveSoundCoordinates) {
    const GraphAxis one_cell{.words = {"a"}};
    for (const double value : std::vector<double>{0, -3, 1e300, 1e-300, NAN, HUGE_VAL}) {
        const Estimate estimate{value, value, value};
        for (const std::string& svg :
             {draw_svg(Graph{.series = {{.form = Series::Form::path, .points = {{1, estimate}}}}}),
              draw_svg(HeatMap{"", one_cell, one_cell, {value}}),
              draw_svg(BarChart{.kinds = {""}, .rows = {{"", {estimate}}}})})
            EXPECT_THAT(svg, Not(testing::ContainsRegex("nan|inf|[ ML\"]-?[0-9]{5,}[ LZ\"]")))
                << value;
    }
}

}  // namespace
}  // namespace throng
