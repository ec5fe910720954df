#include "throng/simulation/battle_charts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/params/by_agent.h"
#include "throng/simulation/boundary.h"

namespace throng {
namespace {

using Paths = std::vector<std::vector<Point>>;
using Outlines = std::vector<std::vector<BoundaryPoint>>;
using Style = Chart::Style;

constexpr std::uint32_t gray = 0x777777;

/// How boldness crosses 0.5 at a point of a switching line.
enum Passage : int { jump, smooth, smooth_in_either_mood };

/// A round number that is at least `value`, so that axes seldom change from frame to frame.
double rounded_up(double value) {
    double decade = 1;
    while (decade > value && decade > 1e-300) decade /= 10;
    while (decade * 10 <= value && decade < 1e300) decade *= 10;
    for (const double factor : {1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0})
        if (factor * decade >= value) return factor * decade;
    return 10 * decade;
}

Point fitting_corner(const MoralePlane& plane) {
    constexpr double margin = 1.04;  // keeps a dot off the frame
    Point corner{plane.least_extent, plane.least_extent, 0};
    for (const MoralePlane::Agent& agent : plane.agents) {
        corner[0] = std::max(corner[0], margin * agent.friends);
        corner[1] = std::max(corner[1], margin * agent.enemies);
    }
    return {rounded_up(corner[0]), rounded_up(corner[1]), 0};
}

/// Around the part of the plane where an agent in the given mood ends up bold.
Outlines bold_outlines(const MoralePlane& plane, const Point& corner, bool was_bold) {
    const auto boldness = [&](const Point& at, bool mood) {
        return plane.boldness_after(at[0], at[1], mood);
    };
    const auto passage = [&](const BoundaryPoint& point) -> int {
        constexpr double least_jump = 0.005;
        const double inside = boldness(point.inside, was_bold);
        if (inside - boldness(point.outside, was_bold) > least_jump) return jump;
        const bool is_shared = std::abs(inside - boldness(point.inside, !was_bold)) <= least_jump;
        return is_shared ? smooth_in_either_mood : smooth;
    };
    return trace_boundary(
        {corner, [&](const Point& at) { return boldness(at, was_bold) > bold_above; }, passage});
}

Paths joined(Paths paths, const Paths& more) {
    paths.insert(paths.end(), more.begin(), more.end());
    return paths;
}

Paths polygons_of(const Outlines& outlines) {
    Paths paths;
    for (const auto& outline : outlines) {
        std::vector<Point>& path = paths.emplace_back();
        for (const BoundaryPoint& point : outline) path.push_back(point.inside);
    }
    return paths;
}

double area_of(const Outlines& outlines) {
    double twice = 0;
    for (const auto& outline : outlines) {
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Point& from = outline[index].inside;
            const Point& to = outline[(index + 1) % outline.size()].inside;
            twice += from[0] * to[1] - to[0] * from[1];
        }
    }
    return twice / 2;
}

Paths unless_empty(const Paths& paths, double area, const Point& corner) {
    return std::abs(area) > 1e-6 * corner[0] * corner[1] ? paths : Paths{};
}

/// The stretches of `outlines` that cross the box with one kind of passage.
Paths lines_of(const Outlines& outlines, Passage passage) {
    const auto belongs = [&](const BoundaryPoint& point) {
        return !point.follows_box && point.kind == passage;
    };
    Paths paths;
    for (const auto& outline : outlines) {
        // Starting at a gap keeps a stretch in one piece.
        const auto start = static_cast<std::size_t>(
            std::find_if_not(outline.begin(), outline.end(), belongs) - outline.begin());
        bool is_open = false;
        for (std::size_t index = start; index < start + outline.size(); ++index) {
            const BoundaryPoint& point = outline[index % outline.size()];
            if (belongs(point)) {
                if (!is_open) paths.push_back({point.inside});
                paths.back().push_back(outline[(index + 1) % outline.size()].inside);
            }
            is_open = belongs(point);
        }
    }
    return paths;
}

std::vector<Point> kill_strip(double kill, const Point& corner) {
    const auto [right, top, z] = corner;
    if (kill * right >= top) return {{0, 0, z}, {top / kill, top, z}, {0, top, z}};
    return {{0, 0, z}, {right, kill * right, z}, corner, {0, top, z}};
}

std::vector<MoralePlane::Agent> thinned(const std::vector<MoralePlane::Agent>& agents) {
    const std::uint64_t shown = std::min(agents.size(), most_chart_dots);
    std::vector<MoralePlane::Agent> kept;
    kept.reserve(shown);
    for (std::uint64_t dot = 0; dot < shown; ++dot)
        kept.push_back(agents[dot * agents.size() / shown]);
    return kept;
}

Paths dots_of(const std::vector<MoralePlane::Agent>& agents, bool is_bold, bool waits) {
    std::vector<Point> dots;
    for (const MoralePlane::Agent& agent : agents)
        if (agent.is_bold == is_bold && agent.waits_to_rally == waits)
            dots.push_back({agent.friends, agent.enemies, 0});
    return dots.empty() ? Paths{} : Paths{dots};
}

/// From where each agent would be without its stress. Only a few, so that the dots still show.
Paths stress_lines(const std::vector<MoralePlane::Agent>& agents, const Point& corner) {
    constexpr std::size_t most = 30;
    Paths lines;
    for (std::size_t i = 0; i < agents.size(); i += agents.size() / most + 1)
        if (const MoralePlane::Agent& agent = agents[i]; agent.stress > corner[1] / 200)
            lines.push_back({{agent.friends, agent.enemies - agent.stress, 0},
                             {agent.friends, agent.enemies, 0}});
    return lines;
}

std::vector<Chart::Mark> morale_marks(const MoralePlane& plane, const Point& corner) {
    std::vector<Chart::Mark> marks;
    const auto add = [&](Style style, const char* label, std::uint32_t color, Paths paths) {
        if (!paths.empty()) marks.push_back({style, label, color, std::move(paths)});
    };
    const Outlines stays_bold = bold_outlines(plane, corner, true);
    const Outlines turns_bold = bold_outlines(plane, corner, false);

    const Paths box{{{0, 0, 0}, {corner[0], 0, 0}, corner, {0, corner[1], 0}}};
    add(Style::area, "bold", 0xd9efe3, polygons_of(turns_bold));
    add(Style::area, "keeps its mood", 0xfbf3d0,
        unless_empty(joined(polygons_of(stays_bold), polygons_of(turns_bold)),
                     area_of(stays_bold) - area_of(turns_bold), corner));
    add(Style::area, "timid", 0xfbe0d2,
        unless_empty(joined(box, polygons_of(stays_bold)),
                     corner[0] * corner[1] - area_of(stays_bold), corner));
    if (plane.kill)
        add(Style::area, plane.is_stressed ? "dies, if by enemies alone" : "dies", 0xd4d4d4,
            {kill_strip(*plane.kill, corner)});

    add(Style::line, "breaks", 0xd55e00, lines_of(stays_bold, jump));
    add(Style::line, "rallies", 0x009e73, lines_of(turns_bold, jump));
    add(Style::dashed_line, "smooth passage", gray,
        joined(lines_of(stays_bold, smooth_in_either_mood),
               joined(lines_of(stays_bold, smooth), lines_of(turns_bold, smooth))));
    add(Style::line, "losses and suppression", 0xb8b8b8, stress_lines(plane.agents, corner));

    add(Style::pale_dots, "timid agents", plane.color, dots_of(plane.agents, false, false));
    add(Style::pale_dots, "too soon to rally", gray, dots_of(plane.agents, false, true));
    add(Style::dots, "bold agents", plane.color, dots_of(plane.agents, true, false));
    return marks;
}

}  // namespace

Chart morale_chart(const MoralePlane& plane) {
    const Point corner = fitting_corner(plane);
    MoralePlane shown = plane;
    shown.agents = thinned(plane.agents);
    return {plane.title,
            {"friends sensed", 0, corner[0]},
            {plane.is_stressed ? "enemies felt" : "enemies sensed", 0, corner[1]},
            morale_marks(shown, corner),
            [shown](const Point& farther) { return morale_marks(shown, farther); }};
}

Chart kernel_chart(const std::string& title, const std::vector<KernelCurve>& curves, double reach) {
    Chart chart{title, {"distance", -reach, reach}, {"potential", 0, 0}};
    constexpr int samples = 300;  // on each side
    for (const KernelCurve& curve : curves) {
        std::vector<Point> path;
        for (int sample = -samples; sample <= samples; ++sample) {
            // Denser near the middle, where a well may be far narrower than the reach.
            const double distance = reach * (sample * std::abs(sample)) / (samples * samples);
            const double value = curve.potential(std::abs(distance));
            path.push_back({distance, value, 0});
            chart.y.low = std::min(chart.y.low, value);
            chart.y.high = std::max(chart.y.high, value);
        }
        // Kernels of one width coincide away from the well, and dashes let both show.
        const Style style = chart.marks.size() % 2 == 0 ? Style::line : Style::dashed_line;
        chart.marks.push_back({style, curve.label, curve.color, {std::move(path)}});
    }
    const double margin = chart.y.high > chart.y.low ? (chart.y.high - chart.y.low) / 20 : 1;
    chart.y.low -= margin;
    chart.y.high += margin;
    return chart;
}

}  // namespace throng
