// The first Voronoi shell of the origin is the corners of the convex hull of the origin and the
// points offset / distance².

#include <algorithm>

#include "throng/agents/scripts/machine.h"

namespace throng {
namespace {

using Corner = std::array<double, 2>;

double turn_of(const Corner& a, const Corner& b, const Corner& c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

Corner inverted(const Corner& offset) {
    const double squared = offset[0] * offset[0] + offset[1] * offset[1];
    return squared == 0 ? offset : Corner{offset[0] / squared, offset[1] / squared};
}

/// Counterclockwise and closed, by Andrew's monotone chain.
void find_hull(std::vector<Corner>& points, std::vector<Corner>& hull) {
    std::sort(points.begin(), points.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    hull.clear();
    std::size_t fixed = 1;
    const auto add = [&](const Corner& point) {
        while (hull.size() > fixed && turn_of(hull[hull.size() - 2], hull.back(), point) <= 0)
            hull.pop_back();
        hull.push_back(point);
    };
    std::for_each(points.begin(), points.end(), add);
    fixed = hull.size();
    std::for_each(points.rbegin() + 1, points.rend(), add);
}

}  // namespace

bool keep_voronoi_shell(std::vector<Candidate>& candidates, double range) {
    constexpr Corner origin{};
    thread_local std::vector<Corner> points;
    thread_local std::vector<Corner> hull;
    points.assign(1, origin);
    for (Candidate& candidate : candidates) {
        candidate.offset = inverted(candidate.offset);
        points.push_back(candidate.offset);
    }
    find_hull(points, hull);
    // Agents at one point share their place in the shell, and one at the origin has a place.
    std::erase_if(candidates, [&](const Candidate& one) {
        return one.offset != origin &&
               std::find(hull.begin(), hull.end(), one.offset) == hull.end();
    });

    // All that lie farther out invert into a disc, which must be inside the hull.
    bool is_closed = hull.size() > 3;
    for (std::size_t i = 0; i + 1 < hull.size(); ++i) {
        const double area = turn_of(hull[i], hull[i + 1], origin) * range;
        const Corner edge{hull[i + 1][0] - hull[i][0], hull[i + 1][1] - hull[i][1]};
        is_closed = is_closed && area * area > edge[0] * edge[0] + edge[1] * edge[1];
    }
    return is_closed;
}

}  // namespace throng
