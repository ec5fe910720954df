#include "throng/simulation/boundary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

namespace throng {
namespace {

constexpr int cells = 100;

/// A grid point. Those at −1 and cells + 1 count as outside, which closes every outline.
using Node = std::array<int, 2>;

/// A side of a cell that the outline crosses: its node inside the region, then the one outside.
using Side = std::pair<Node, Node>;

struct Link {
    Side next;
    bool follows_box = false;
};

Point halfway(const Point& from, const Point& to) {
    return {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2, 0};
}

/// Marching squares, with each crossing found by bisection and more added where the line bends.
class Tracer {
public:
    explicit Tracer(const Area& area) : area_(area) {
        for (int y = 0; y <= cells; ++y)
            for (int x = 0; x <= cells; ++x) inside_.push_back(area.contains(point_of({x, y})));
        for (int y = -1; y <= cells; ++y)
            for (int x = -1; x <= cells; ++x) link_cell(x, y);
    }

    std::vector<std::vector<BoundaryPoint>> outlines() {
        std::vector<std::vector<BoundaryPoint>> result;
        while (!links_.empty()) {
            std::vector<BoundaryPoint>& outline = result.emplace_back();
            auto link = links_.begin();
            BoundaryPoint here =
                crossing(point_of(link->first.first), point_of(link->first.second));
            while (link != links_.end()) {
                const auto [side, follows_box] = link->second;
                const BoundaryPoint next = crossing(point_of(side.first), point_of(side.second));
                here.follows_box = follows_box;
                outline.push_back(here);
                if (!follows_box) refine(here, next, 10, outline);
                here = next;
                links_.erase(link);
                link = links_.find(side);
            }
        }
        return result;
    }

private:
    static bool is_in_box(const Node& node) {
        return std::min(node[0], node[1]) >= 0 && std::max(node[0], node[1]) <= cells;
    }

    bool is_inside(const Node& node) const {
        return is_in_box(node) && inside_[node[1] * (cells + 1) + node[0]];
    }

    /// From shares of the box to the nearest point in it.
    Point point_at(double x, double y) const {
        return {std::clamp(x, 0.0, 1.0) * area_.corner[0],
                std::clamp(y, 0.0, 1.0) * area_.corner[1], 0};
    }

    Point point_of(const Node& node) const {
        return point_at(node[0] / double{cells}, node[1] / double{cells});
    }

    /// Going around the cell, joins each side that leaves the region to the next that enters it.
    void link_cell(int x, int y) {
        const std::array<Node, 4> corners{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
        for (int leaves = 0; leaves < 4; ++leaves) {
            if (!is_inside(corners[leaves]) || is_inside(corners[(leaves + 1) % 4])) continue;
            int enters = leaves + 1;
            while (!is_inside(corners[(enters + 1) % 4])) ++enters;
            links_[{corners[leaves], corners[(leaves + 1) % 4]}] = {
                {corners[(enters + 1) % 4], corners[enters % 4]},
                !is_in_box(corners[0]) || !is_in_box(corners[2])};
        }
    }

    BoundaryPoint crossing(const Point& inside, const Point& outside) const {
        BoundaryPoint point{inside, outside};
        if (inside == outside) return point;
        for (int halvings = 0; halvings < 34; ++halvings) {
            const Point middle = halfway(point.inside, point.outside);
            (area_.contains(middle) ? point.inside : point.outside) = middle;
        }
        point.kind = area_.kind_of(point);
        return point;
    }

    /// Adds the points that belong between `from` and `to`. The region lies to their left.
    void refine(const BoundaryPoint& from, const BoundaryPoint& to, int depth,
                std::vector<BoundaryPoint>& outline) const {
        const double dx = (to.inside[0] - from.inside[0]) / area_.corner[0];
        const double dy = (to.inside[1] - from.inside[1]) / area_.corner[1];
        const double length = std::max(std::abs(dx), std::abs(dy));
        constexpr double precision = 1e-5;
        if (depth == 0 || length < precision) return;
        const double x = from.inside[0] / area_.corner[0] + dx / 2;
        const double y = from.inside[1] / area_.corner[1] + dy / 2;
        const auto beside = [&](double share) { return point_at(x - share * dy, y + share * dx); };
        const auto straddles = [&](double share) {
            return area_.contains(beside(share)) && !area_.contains(beside(-share));
        };
        if (from.kind == to.kind && straddles(precision / length)) return;
        if (!straddles(0.5)) return;
        const BoundaryPoint middle = crossing(beside(0.5), beside(-0.5));
        refine(from, middle, depth - 1, outline);
        outline.push_back(middle);
        refine(middle, to, depth - 1, outline);
    }

    const Area& area_;
    std::vector<bool> inside_;
    std::map<Side, Link> links_;
};

}  // namespace

std::vector<std::vector<BoundaryPoint>> trace_boundary(const Area& area) {
    return Tracer(area).outlines();
}

}  // namespace throng
