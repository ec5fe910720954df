#include "throng/simulation/battle_charts.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

namespace throng {
namespace {

using testing::ElementsAre;

double planes(double friends, double enemies, bool was_bold) {
    if (enemies > 3 * friends) return 0;
    return friends > 3 * enemies || was_bold ? 1 : 0;
}

double a_of(const Point& at) {
    return 0.5 * (at[0] - at[1]);
}
double b_of(const Point& at) {
    return 0.1 * (at[0] + at[1]) - 0.4;
}

/// Newton's method from far outside ends at the outermost root on that side.
double cusp(double friends, double enemies, bool was_bold) {
    const double a = a_of({friends, enemies});
    const double b = b_of({friends, enemies});
    const bool has_two_minima = 27 * a * a < 4 * b * b * b;
    const bool ends_high = has_two_minima ? was_bold : a > 0;
    double x = ends_high ? 10 : -10;
    for (int steps = 0; steps < 50; ++steps) x -= (x * x * x - b * x - a) / (3 * x * x - b);
    return std::clamp(x + 0.5, 0.0, 1.0);
}

std::vector<std::string> labels_of(const Chart& chart) {
    std::vector<std::string> labels;
    labels.reserve(chart.marks.size());
    for (const Chart::Mark& mark : chart.marks) labels.push_back(mark.label);
    return labels;
}

const Chart::Mark& mark_of(const Chart& chart, const std::string& label) {
    for (const Chart::Mark& mark : chart.marks)
        if (mark.label == label) return mark;
    throw std::out_of_range(label);
}

/// The one piece of a line, from its lower end.
std::vector<Point> line_of(const Chart& chart, const std::string& label) {
    const auto& paths = mark_of(chart, label).paths;
    EXPECT_EQ(paths.size(), 1U) << label;
    std::vector<Point> path = paths.at(0);
    if (path.back() < path.front()) std::reverse(path.begin(), path.end());
    return path;
}

bool covers(const Chart::Mark& area, double x, double y) {
    bool is_inside = false;
    for (const auto& path : area.paths) {
        for (std::size_t index = 0; index < path.size(); ++index) {
            const Point& p = path[index];
            const Point& q = path[(index + 1) % path.size()];
            if ((p[1] > y) != (q[1] > y) && x < p[0] + (y - p[1]) / (q[1] - p[1]) * (q[0] - p[0]))
                is_inside = !is_inside;
        }
    }
    return is_inside;
}

void expect_areas_follow_the_rule(const MoralePlane& plane) {
    const Chart chart = morale_chart(plane);
    for (int cell = 0; cell < 37 * 41; ++cell) {
        const double x = (cell % 37 + 0.43) / 37 * chart.x.high;
        const double y = (cell % 41 + 0.57) / 41 * chart.y.high;
        const bool stays = plane.boldness_after(x, y, true) > 0.5;
        const bool turns = plane.boldness_after(x, y, false) > 0.5;
        ASSERT_EQ(covers(mark_of(chart, "bold"), x, y), turns) << x << ", " << y;
        ASSERT_EQ(covers(mark_of(chart, "timid"), x, y), !stays) << x << ", " << y;
        ASSERT_EQ(covers(mark_of(chart, "keeps its mood"), x, y), stays && !turns);
        ASSERT_EQ(covers(mark_of(chart, "dies"), x, y), y > plane.kill.value_or(0) * x);
    }
}

TEST(MoraleChart, ThePlanesSwitchOnStraightLinesFromTheOrigin) {
    const Chart chart = morale_chart({"white", 0, planes, 8, {}, 6});
    EXPECT_THAT(labels_of(chart),
                ElementsAre("bold", "keeps its mood", "timid", "dies", "breaks", "rallies"));
    const std::vector<Point> breaks = line_of(chart, "breaks");
    const std::vector<Point> rallies = line_of(chart, "rallies");
    for (const Point& point : breaks) EXPECT_NEAR(point[1], 3 * point[0], 1e-9);
    for (const Point& point : rallies) EXPECT_NEAR(point[0], 3 * point[1], 1e-9);
    EXPECT_NEAR(breaks.front()[1], 0, 1e-9);
    EXPECT_NEAR(breaks.back()[1], 6, 1e-9);
    EXPECT_NEAR(rallies.front()[0], 0, 1e-9);
    EXPECT_NEAR(rallies.back()[0], 6, 1e-9);
}

TEST(MoraleChart, TheBranchesOfACuspMeetAtItsTip) {
    const Chart chart = morale_chart({"white", 0, cusp, {}, {}, 15});
    for (const auto& [label, side] : {std::pair{"breaks", -1}, {"rallies", 1}}) {
        const std::vector<Point> line = line_of(chart, label);
        EXPECT_NEAR(line.front()[0], 2, 1e-3);
        EXPECT_NEAR(line.front()[1], 2, 1e-3);
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Point middle{(line[index - 1][0] + line[index][0]) / 2,
                               (line[index - 1][1] + line[index][1]) / 2, 0};
            const double b = std::max(b_of(middle), 0.0);
            EXPECT_NEAR(a_of(middle), side * std::sqrt(4 * b * b * b / 27), 3e-4);
        }
    }
    EXPECT_EQ(mark_of(chart, "smooth passage").style, Chart::Style::dashed_line);
    const std::vector<Point> passage = line_of(chart, "smooth passage");
    for (const Point& point : passage) EXPECT_NEAR(point[0], point[1], 1e-6);
    EXPECT_NEAR(passage.front()[0], 0, 1e-9);
    EXPECT_NEAR(passage.back()[0], 2, 1e-3);
}

TEST(MoraleChart, AreasFollowAnyRule) {
    expect_areas_follow_the_rule({"", 0, planes, 8, {}, 6});
    expect_areas_follow_the_rule({"", 0, cusp, 0.5, {{19, 2, true}}, 10});
    const auto ring = [](double x, double y, bool was_bold) {
        return std::abs(std::hypot(x - 2, y - 1.5) - 1.2) < (was_bold ? 0.5 : 0.2) ? 1.0 : 0.0;
    };
    expect_areas_follow_the_rule({"", 0, ring, 2, {}, 4});
}

TEST(MoraleChart, WhatDoesNotShowStaysOutOfTheLegend) {
    EXPECT_THAT(labels_of(morale_chart({"", 0, cusp, {}, {}, 1})),
                ElementsAre("bold", "timid", "smooth passage"));
    EXPECT_THAT(labels_of(morale_chart({"", 0, [](double, double, bool) { return 0.0; }})),
                ElementsAre("timid"));
}

TEST(MoraleChart, AxesFitTheAgents) {
    const Chart chart =
        morale_chart({"", 0x123456, planes, {}, {{270, 0.1, true}, {3, 0.2, false}}, 0.5});
    EXPECT_DOUBLE_EQ(chart.x.high, 300);
    EXPECT_DOUBLE_EQ(chart.y.high, 0.6);
    EXPECT_EQ(mark_of(chart, "bold agents").style, Chart::Style::dots);
    EXPECT_EQ(mark_of(chart, "bold agents").color, 0x123456U);
    EXPECT_THAT(line_of(chart, "bold agents"), ElementsAre(Point{270, 0.1, 0}));
    EXPECT_EQ(mark_of(chart, "timid agents").style, Chart::Style::pale_dots);
    EXPECT_THAT(line_of(chart, "timid agents"), ElementsAre(Point{3, 0.2, 0}));
}

TEST(MoraleChart, ManyAgentsAreThinnedEvenly) {
    MoralePlane plane{"", 0, planes};
    for (int index = 0; index < 100'000; ++index)
        plane.agents.push_back({index / 1000.0, 1, index < 25'000});
    const Chart chart = morale_chart(plane);
    EXPECT_EQ(line_of(chart, "bold agents").size(), most_chart_dots / 4);
    EXPECT_EQ(line_of(chart, "timid agents").size(), most_chart_dots * 3 / 4);
    EXPECT_GT(line_of(chart, "timid agents").back()[0], 99.9);
}

TEST(KernelChart, ShowsANarrowWellOnBothSidesOfZero) {
    const auto well = [](double r) { return r < 0 ? NAN : 1 - 3 * std::exp(-r * r); };
    const Chart chart = kernel_chart("kernels", {{"like", 0x0072b2, well}}, 200);
    EXPECT_THAT(labels_of(chart), ElementsAre("like"));
    const std::vector<Point> line = line_of(chart, "like");
    EXPECT_EQ(line.front()[0], chart.x.low);
    EXPECT_EQ(line.back()[0], chart.x.high);
    for (std::size_t index = 1; index < line.size(); ++index)
        EXPECT_NEAR((line[index - 1][1] + line[index][1]) / 2,
                    well(std::abs(line[index - 1][0] + line[index][0]) / 2), 0.01);
    EXPECT_DOUBLE_EQ(chart.y.low, -2.15);
    EXPECT_DOUBLE_EQ(chart.y.high, 1.15);
}

}  // namespace
}  // namespace throng
