#include "throng/draw/chart/diagram.h"

#include <cmath>

#include "draw/frames.h"
#include "draw/pixels.h"
#include "support/checks.h"
#include "throng/draw/ticks.h"
#include "throng/simulation/battle_charts.h"

namespace throng::test {
namespace {

using testing::ElementsAre;
using Style = Chart::Style;

/// A chart from 0 to 10 and from -1 to 1.
Chart chart_of(std::vector<Chart::Mark> marks) {
    return {"A chart", {"across", 0, 10}, {"up", -1, 1}, std::move(marks)};
}

Pixels drawn(std::vector<Chart> charts, int width = 1000) {
    return draw_pixels(Diagram{"A test", "step 0", std::move(charts)}, {.width = width});
}

bool is_tinted(std::uint32_t color) {
    return red_of(color) - static_cast<int>(color & 255U) > 20;
}

const Chart::Mark whole_plot{
    Style::area, "", orange, {{{-1e30, -1e30}, {1e30, -1e30}, {1e30, 1e30}, {-1e30, 1e30}}}};

/// One drawn chart. It finds the plot by filling it, and so knows nothing of the layout.
class Plotted {
public:
    explicit Plotted(std::vector<Chart::Mark> marks)
        : pixels(drawn({chart_of(std::move(marks))})),
          plot(patch(drawn({chart_of({whole_plot})}), is_tinted)) {}

    std::uint32_t at(double x, double y) const {
        const auto column = static_cast<int>(plot.left + x / 10 * plot.width());
        const auto row = static_cast<int>(plot.top + (1 - y) / 2 * plot.height());
        return pixels.colors.at(row * pixels.width + column) & paper;
    }

    Pixels pixels;
    Patch plot;
};

std::vector<std::string> labels(const Interval& range, double parts) {
    std::vector<std::string> texts;
    for (const draw::Tick& tick : draw::round_ticks(draw::opened(range), parts))
        texts.push_back(tick.label);
    return texts;
}

TEST(Ticks, AreRoundAndAlike) {
    EXPECT_THAT(labels({0, 1}, 5), ElementsAre("0", "0.2", "0.4", "0.6", "0.8", "1.0"));
    EXPECT_THAT(labels({-0.3, 0.1}, 4), ElementsAre("−0.3", "−0.2", "−0.1", "0", "0.1"));
    EXPECT_THAT(labels({-700, 12000}, 4), ElementsAre("0", "5,000", "10,000"));
    EXPECT_THAT(labels({0, 4.1e-5}, 3), ElementsAre("0", "2×10⁻⁵", "4×10⁻⁵"));
    EXPECT_THAT(labels({1000.1, 1000.3}, 2), ElementsAre("1000.1", "1000.2", "1000.3"));
    EXPECT_THAT(labels({4, 4}, 2), ElementsAre("0", "2", "4"));
    EXPECT_THAT(labels({NAN, HUGE_VAL}, 1), ElementsAre("0", "1"));
}

TEST(Charts, PutDotsAtTheirValuesInTheShadesOfMoods) {
    const Plotted chart({{Style::dots, "", blue, {{{2, 0.5}, {11, 0}, {NAN, 0}}}},
                         {Style::pale_dots, "", blue, {{{7, -0.5}}}}});
    EXPECT_EQ(chart.at(2, 0.5), blue);
    EXPECT_EQ(chart.at(2.5, -0.3), paper);
    EXPECT_LT(patch(chart.pixels, is_bluish).right, chart.plot.left + 0.72 * chart.plot.width());

    Frame frame = world(100, 100);
    add_species(frame, blue, 10, {{50, 50}});
    frame.species[0].boldness = {0};
    EXPECT_EQ(chart.at(7, -0.5), Picture(frame).at(50, 50));
}

TEST(Charts, CutLinesAtTheAxesAndBreakThemAtGaps) {
    const Plotted far({{Style::line, "", blue, {{{-1e9, -1e8}, {1e9, 1e8}}}}});
    EXPECT_TRUE(is_bluish(far.at(5.5, 0.55)));
    const Patch line = patch(far.pixels, is_bluish);
    EXPECT_NEAR(line.left, far.plot.left, 2);
    EXPECT_NEAR(line.right, far.plot.right, 2);
    EXPECT_NEAR(line.top, far.plot.top, 2);

    const std::vector<Point> broken{{0, 0.5}, {4, 0.5}, {5, NAN}, {6, 0.5}, {10, 0.5}};
    const Plotted solid({{Style::line, "", blue, {broken}}});
    EXPECT_TRUE(is_bluish(solid.at(3.5, 0.5)));
    EXPECT_FALSE(is_bluish(solid.at(5.5, 0.5)));
    const Plotted dashed({{Style::dashed_line, "", blue, {broken}}});
    EXPECT_NEAR(1.0 * patch(dashed.pixels, is_bluish).count / patch(solid.pixels, is_bluish).count,
                0.65, 0.15);
}

TEST(Charts, FillAreasByTheEvenOddRule) {
    Chart::Mark area = whole_plot;
    area.paths.push_back({{2, 0}, {4, 0}, {4, 0.9}, {2, 0.9}});
    const Plotted chart({area});
    EXPECT_EQ(chart.at(2.5, 0.3), paper);
    EXPECT_TRUE(is_tinted(chart.at(6.5, 0.3)));
    EXPECT_TRUE(is_tinted(chart.at(2.5, -0.3)));
}

TEST(Charts, ListOnlyLabeledMarksInALegendBelowThePlot) {
    const Plotted chart({{Style::dots, "named", blue, {}}, {Style::dots, "", orange, {}}});
    EXPECT_GT(patch(chart.pixels, is_bluish).count, 30);
    EXPECT_GT(patch(chart.pixels, is_bluish).top, chart.plot.bottom);
    EXPECT_EQ(patch(chart.pixels, is_reddish).count, 0);
}

TEST(Charts, DrawAMillionDotsIntoASmallFile) {
    std::vector<Point> dots = lattice(1000, {0, 0}, 1);
    for (Point& dot : dots) dot[0] *= 5;
    const std::vector<Chart::Mark> marks{{Style::dots, "", blue, {dots}}};
    const Plotted chart(marks);
    EXPECT_TRUE(is_bluish(chart.at(2.5, 0.5)));
    EXPECT_EQ(chart.at(7.5, 0.3), paper);
    EXPECT_EQ(chart.at(2.5, -0.3), paper);
    const Diagram diagram{.charts = {chart_of(marks)}};
    EXPECT_LT(draw_picture(diagram, PictureFormat::svg, {}).size(), 200000);
    EXPECT_THAT(draw_picture(diagram, PictureFormat::pdf, {}), testing::StartsWith("%PDF"));
}

TEST(Charts, ShareAxesAcrossFramesAndSides) {
    const auto planes = [](double friends, double enemies, bool was_bold) {
        return friends > (was_bold ? 0.5 : 2) * enemies ? 1.0 : 0.0;
    };
    const auto chart_with = [&](std::vector<MoralePlane::Agent> agents) {
        return morale_chart({"", blue, planes, 3, std::move(agents)});
    };
    // No one frame has the longest of both axes, or agents in both moods.
    const MoralePlane::Agent wide{7, 1, false};
    const MoralePlane::Agent tall{1, 5, true};
    SteadyChart steady;
    steady.survey(chart_with({wide}));
    steady.survey(chart_with({tall}));
    Chart expected = chart_with({wide, tall});
    expected.marks.back().paths.clear();
    EXPECT_EQ(drawn({steady.steadied(chart_with({wide}))}).colors, drawn({expected}).colors);

    std::vector<Chart> sides{chart_with({wide}), chart_with({tall}), chart_of({})};
    share_axes(sides);
    expected.marks.pop_back();
    EXPECT_EQ(drawn({sides[0]}).colors, drawn({expected}).colors);
    EXPECT_EQ(sides[1].x.high, expected.x.high);
    EXPECT_EQ(sides[2].y.high, 1);
}

TEST(Diagrams, StandSideBySideAndWrapIntoRows) {
    const auto place = [](std::size_t index, std::size_t count, int width = 1000) {
        std::vector<Chart> charts(count, chart_of({}));
        charts[index] = chart_of({whole_plot});
        return patch(drawn(charts, width), is_tinted);
    };
    EXPECT_GT(place(1, 2).left, place(0, 2).right);
    EXPECT_EQ(place(1, 2).top, place(0, 2).top);
    EXPECT_GT(place(2, 4).top, place(0, 4).bottom);
    EXPECT_EQ(place(2, 4).left, place(0, 4).left);
    EXPECT_GT(place(1, 2, 300).top, place(0, 2, 300).bottom);
}

TEST(Diagrams, KeepAnyTextAndAxesInsideThePage) {
    const std::string text(3000, 'W');
    const Chart chart{text, {text, -1e300, 1e300}, {text, 5, 5}, {{Style::line, text, blue, {}}}};
    for (const int width : {PictureOptions::min_width, 1000}) {
        const Pixels pixels =
            draw_pixels(Diagram{text, text, {chart, chart, {}}}, {.width = width});
        const Patch ink = patch(pixels, [](std::uint32_t color) { return color != paper; });
        EXPECT_GT(std::min(ink.left, ink.top), 0);
        EXPECT_LT(ink.right, width - 1);
        EXPECT_LT(ink.bottom, pixels.height - 1);
    }
}

}  // namespace
}  // namespace throng::test
