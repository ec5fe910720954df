#include "throng/fields/route/travel_time.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

namespace throng {
namespace {

using Slope = std::array<float, 2>;

/// A move to a point between two neighbors, and the time to the goal by it.
struct Crossing {
    double time = INFINITY;
    double share = 0;  ///< from the neighbor on an axis to the diagonal one
};

struct Way {
    double time = INFINITY;
    Point move{};
    Word next_side = 0;
};

/// The two neighbors of a Crossing. The second lies `across` from the first, at a right angle.
struct Gate {
    Point along;
    Point across;
    double depth;  ///< the length of `along`
    double width;  ///< of `across`
    double first_time;
    double second_time;
};

/// Takes the front for a circle around the point that is as far from each neighbor as its time
/// says. That is exact in the open, where a straight front would bend the ways toward the axes.
Crossing cross_on_the_flat(const Gate& gate) {
    const double first = gate.first_time;
    const double second = gate.second_time;
    const double aside =
        ((first - second) * (first + second) + gate.width * gate.width) / (2 * gate.width);
    if (aside < 0 || aside > first) return {};
    const double ahead = gate.depth + std::sqrt((first - aside) * (first + aside));
    const double share = aside * gate.depth / (ahead * gate.width);
    if (share > 1) return {};
    return {std::sqrt(ahead * ahead + aside * aside), share};
}

/// Fast marching: nodes are settled in the order of their times, each from neighbors that were
/// settled before it. So the nodes that follow one another always end at the goal.
class March {
public:
    March(const Surfaces& surfaces, const RouteGrid& grid, const Passages& passages)
        : surfaces_(surfaces), grid_(grid), passages_(passages) {
        Links links = find_links(surfaces, grid);
        blocked_ = std::move(links.blocked);
        field_.is_near_obstacle = std::move(links.is_near_obstacle);
        field_.times.assign(grid.size(), INFINITY);
        field_.bits.resize(grid.size());
        field_.way_x.resize(grid.size());
        field_.way_y.resize(grid.size());
        for (Word side = 0; side < 8; ++side) {
            const Node step = beside({}, side);
            moves_[side] = {step[0] * grid.spacing[0], step[1] * grid.spacing[1], 0};
            lengths_[side] = length(moves_[side]);
        }
        if (surfaces.has_terrain) sample_slopes();
    }

    /// False if no node within `radius` sees the goal.
    bool start(const Point& goal, double radius) {
        const Node center = grid_.nearest(goal);
        const auto reach = [&](int axis) {
            return static_cast<int>(
                std::min(radius / grid_.spacing[axis] + 1, grid_.count[axis] / 2.0));
        };
        for (int y = center[1] - reach(1); y <= center[1] + reach(1); ++y) {
            for (int x = center[0] - reach(0); x <= center[0] + reach(0); ++x) {
                const int index = grid_.index({x, y});
                const Point move = minus(goal, grid_.point({x, y}));
                if (index < 0 || length(move) > radius) continue;
                if (gap_to_wall(grid_.world, grid_.point({x, y})).distance <= 0) continue;
                if (free_share(surfaces_, goal, times(move, -1)) <= 1) continue;
                offer(index, length(move) * slowness(index, grid_.index(center), move), move,
                      NodeBits::last);
            }
        }
        return !queue_.empty();
    }

    TravelTimes finish() {
        start_passages();
        while (!queue_.empty()) {
            const auto index = static_cast<Word>(queue_.top());
            queue_.pop();
            if (index >= grid_.size()) {
                settle_point(index - static_cast<Word>(grid_.size()));
            } else if (!is_settled(static_cast<int>(index))) {
                settle(static_cast<int>(index));
            }
        }
        mark_short_cuts();
        return std::move(field_);
    }

private:
    static constexpr Word no_point = UINT32_MAX;

    void start_passages() {
        for (Word point = 0; point < passages_.points.size(); ++point) {
            field_.passages.push_back({passages_.points[point]});
            for (const Passages::Link& link : passages_.to_nodes[point])
                points_by_node_.emplace(link.to, Passages::Link{point, link.move});
        }
        next_point_.assign(passages_.points.size(), no_point);
        is_point_settled_.assign(passages_.points.size(), false);
        if (!passages_.points.empty()) offer_point(0, 0, {}, no_point);
    }

    int node_near(Word point) const { return grid_.index(grid_.nearest(passages_.points[point])); }

    void offer_point(Word point, double time, const Point& onward, Word next) {
        PassagePoint& passage = field_.passages[point];
        if (time >= passage.time || is_point_settled_[point]) return;
        passage.time = time;
        passage.onward = onward;
        next_point_[point] = next;
        queue_.push(std::uint64_t{bits_of(static_cast<float>(time))} << 32U |
                    (grid_.size() + point));
    }

    void settle_point(Word point) {
        if (is_point_settled_[point]) return;
        is_point_settled_[point] = true;
        const auto time_from = [&](int node, const Point& move) {
            return field_.passages[point].time +
                   length(move) * slowness(node, node_near(point), move);
        };
        for (const Passages::Link& link : passages_.to_points[point]) {
            const Point move = times(link.move, -1);
            offer_point(link.to, time_from(node_near(link.to), move), move, point);
        }
        for (const Passages::Link& link : passages_.to_nodes[point]) {
            const auto node = static_cast<int>(link.to);
            const Point move = times(link.move, -1);
            // Where the grid is nearly as quick, its smooth ways are the better ones.
            const double time = time_from(node, move) + grid_.cell();
            if (is_settled(node) || time >= field_.times[node] || length(move) == 0) continue;
            offer(node, time, move, NodeBits::to_passage);
            point_after_node_[link.to] = point;
        }
    }

    void mark_short_cuts() {
        for (const auto& [node, first] : point_after_node_) {
            if ((field_.bits[node] & NodeBits::to_passage) == 0) continue;
            for (Word point = first; point != no_point && !field_.passages[point].is_short_cut;
                 point = next_point_[point])
                field_.passages[point].is_short_cut = true;
        }
    }

    void sample_slopes() {
        const Slopes& slopes = surfaces_.slopes;
        const auto cell = [&](int axis, int node) {
            return static_cast<std::size_t>((node + 0.5) * slopes.layout.cells[axis] /
                                            grid_.count[axis]);
        };
        slopes_.reserve(grid_.size());
        for (int y = 0; y < grid_.count[1]; ++y) {
            for (int x = 0; x < grid_.count[0]; ++x) {
                const std::size_t at = cell(1, y) * slopes.layout.cells[0] + cell(0, x);
                slopes_.push_back({float_of(slopes.rise[0][at]), float_of(slopes.rise[1][at])});
            }
        }
    }

    /// The inverse of walking_pace. It is held below 10,000, so that the times beyond a cliff keep
    /// their order.
    double slowness(const Slope& slope, const Point& move) const {
        const double x = move[0] * surfaces_.slopes.stretch[0];
        const double y = move[1] * surfaces_.slopes.stretch[1];
        const double rise = slope[0] * x + slope[1] * y;
        if (rise == 0) return 1;
        const double off_best = std::abs(rise / std::sqrt(x * x + y * y) - Slopes::best);
        // Squaring six times is precise enough here (0.2% at 45°), and far quicker than
        // exponential().
        const double part = std::min(Slopes::decay * (off_best + Slopes::best), 9.2) / 64;
        double power = 1 + part * (1 + part / 2);
        for (int i = 0; i < 6; ++i) power *= power;
        return power;
    }

    /// For a move that is half in the cell of one node, and half in that of another.
    double slowness(int from, int to, const Point& move) const {
        if (slopes_.empty()) return 1;
        const double first = slowness(slopes_[from], move);
        return slopes_[from] == slopes_[to] ? first : (first + slowness(slopes_[to], move)) / 2;
    }

    bool is_level(int index) const { return slopes_.empty() || slopes_[index] == Slope{}; }

    /// Takes the front for straight, and the slowness for linear between the gate's two ends.
    Crossing cross_on_a_slope(const Gate& gate, int from, int first, int second) const {
        const double at_first = slowness(from, first, gate.along);
        const double change = slowness(from, second, plus(gate.along, gate.across)) - at_first;
        const double gain = gate.first_time - gate.second_time;
        const auto distance = [&](double share) {
            return std::sqrt(gate.depth * gate.depth + share * share * gate.width * gate.width);
        };
        const Crossing diagonal{gate.second_time + distance(1) * (at_first + change), 1};
        double share = 0.5;
        for (int round = 0; round < 2; ++round) {
            const double sine =
                (gain - change * distance(share)) / ((at_first + change * share) * gate.width);
            if (sine <= 0 || sine >= 1) return diagonal;
            share = std::min(1.0, sine * gate.depth / (std::sqrt(1 - sine * sine) * gate.width));
        }
        const Point move = plus(gate.along, times(gate.across, share));
        const double time =
            gate.first_time - gain * share + distance(share) * slowness(from, first, move);
        return time < diagonal.time ? Crossing{time, share} : diagonal;
    }

    bool is_settled(int index) const { return (field_.bits[index] & NodeBits::reached) != 0; }
    bool is_open(int index, Word side) const { return ((blocked_[index] >> side) & 1U) == 0; }

    void offer(int index, double time, const Point& move, Word bits) {
        if (time >= field_.times[index]) return;
        // Positive floats sort as their bits do. The index breaks ties.
        const Word key = bits_of(static_cast<float>(time));
        if (key != bits_of(static_cast<float>(field_.times[index])))
            queue_.push((std::uint64_t{key} << 32U) | static_cast<Word>(index));
        field_.times[index] = time;
        field_.bits[index] = bits;
        const double scale = time > 0 ? 1 / length(move) : 0;
        field_.way_x[index] = bits_of(static_cast<float>(move[0] * scale));
        field_.way_y[index] = bits_of(static_cast<float>(move[1] * scale));
    }

    void settle(int index) {
        field_.bits[index] |= NodeBits::reached;
        const Node node{index % grid_.count[0], index / grid_.count[0]};
        std::array<int, 8> around{};  // negative where the link is blocked
        for (Word side = 0; side < 8; ++side)
            around[side] = is_open(index, side) ? grid_.index(beside(node, side)) : -1;
        for (Word side = 0; side < 8; ++side) {
            if (around[side] < 0) continue;
            if (is_settled(around[side]))
                field_.bits[index] |= NodeBits::first_earlier << side;
            else
                update(index, around, side);
        }
        const auto [first, last] = points_by_node_.equal_range(static_cast<Word>(index));
        for (auto entry = first; entry != last; ++entry) {
            const auto& [point, move] = entry->second;
            offer_point(
                point, field_.times[index] + length(move) * slowness(node_near(point), index, move),
                move, no_point);
        }
    }

    /// The quickest way from a node between its neighbors on an axis and on a diagonal next to it.
    Way way_between(int from, Word axis, int first, Word diagonal, int second) const {
        const Gate gate{moves_[axis],        minus(moves_[diagonal], moves_[axis]),
                        lengths_[axis],      lengths_[(axis + 2) % 8],
                        field_.times[first], field_.times[second]};
        Crossing crossing;
        if (is_level(from) && is_level(first) && is_level(second)) {
            crossing = cross_on_the_flat(gate);
            if (crossing.time == INFINITY) crossing = {gate.second_time + lengths_[diagonal], 1};
        } else {
            crossing = cross_on_a_slope(gate, from, first, second);
        }
        return {crossing.time, plus(gate.along, times(gate.across, crossing.share)),
                crossing.share < 0.5 || surfaces_.has_terrain ? axis : diagonal};
    }

    /// Offers the neighbor on `side` of a settled node the ways that lead to or past that node.
    void update(int settled, const std::array<int, 8>& around, Word side) {
        const int index = around[side];
        const Word back = (side + 4) % 8;
        const bool is_diagonal = side % 2 == 1;
        bool has_gate = false;
        Way best;
        for (const Word turn : {1U, 7U}) {
            // The other end of the gate, as the settled node and as this one see it.
            const int other = around[(side + turn * (is_diagonal ? 1 : 2)) % 8];
            const Word other_side = (back + 8 - turn) % 8;
            if (other < 0 || !is_open(other, (other_side + 4) % 8)) continue;
            has_gate = true;
            if (!is_settled(other)) continue;
            const Way way = is_diagonal ? way_between(index, other_side, other, back, settled)
                                        : way_between(index, back, settled, other_side, other);
            if (way.time < best.time) best = way;
        }
        // Over terrain, a walker who missed the very corner between two later cells could be sent
        // back. So a diagonal waits until a cell beside it is settled, and is offered as a gate.
        if (!(is_diagonal && has_gate && surfaces_.has_terrain)) {
            const double time =
                field_.times[settled] + lengths_[back] * slowness(index, settled, moves_[back]);
            if (time <= best.time) best = {time, moves_[back], back};
        }
        offer(index, best.time, best.move, best.next_side);
    }

    const Surfaces& surfaces_;
    const RouteGrid& grid_;
    const Passages& passages_;
    std::multimap<Word, Passages::Link> points_by_node_;  ///< each with its move to that node
    std::map<Word, Word> point_after_node_;
    std::vector<Word> next_point_;
    std::vector<bool> is_point_settled_;
    std::array<Point, 8> moves_{};
    std::array<double, 8> lengths_{};
    std::vector<std::uint8_t> blocked_;
    std::vector<Slope> slopes_;  ///< empty without terrain
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
    TravelTimes field_;
};

}  // namespace

TravelTimes travel_times(const Obstacles& obstacles, const RouteGrid& grid,
                         const Passages& passages, const Place& goal, double radius) {
    March march(obstacles.surfaces(), grid, passages);
    const Point point = grid.world.point(goal);
    // A goal in a crevice may be seen only from farther off.
    if (!march.start(point, radius)) march.start(point, 8 * radius);
    return march.finish();
}

}  // namespace throng
