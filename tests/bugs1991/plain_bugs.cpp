#include "bugs1991/plain_bugs.h"

#include <algorithm>
#include <cmath>

namespace throng::test {
namespace {

int nearest(double x) {
    return static_cast<int>(std::round(x));
}

double gaussian(double sigma, double r) {
    return std::exp(-r * r / (2 * sigma * sigma)) / (6.2832 * sigma);
}

double sign(double value) {
    return value > 0 ? 1 : -1;
}

}  // namespace

PlainBugs::PlainBugs(const Settings& settings)
    : settings_(settings), n_(static_cast<int>(settings.get("bugs.grid").whole())) {
    auto s = static_cast<int>(settings.get("bugs.generator_seed").whole());
    for (const int side : {1, 0}) {
        sides[side].resize(200);
        for (Agent& agent : sides[side]) {
            s = 157 * s % 1024 + 31;
            agent.x = n_ * s / 3240.0 + side * n_ / 2.0;
            s = 97 * s % 1024 + 31;
            agent.y = n_ * s / 3240.0 + side * n_ / 2.0;
        }
        sides[side].resize(settings.get("bugs.count").whole());
    }
}

bool PlainBugs::has(const std::string& quirk) const {
    return settings_.get("bugs.quirks." + quirk).flag();
}

double PlainBugs::field(int side, bool like, int x, int y) const {
    const bool dead_count = has("dead_still_count");
    std::vector<double> distances;
    for (const Agent& agent : sides[side]) {
        const double dx = std::remainder(x - nearest(agent.x), n_);
        const double dy = std::remainder(y - nearest(agent.y), n_);
        if (agent.is_alive || dead_count) distances.push_back(std::sqrt(dx * dx + dy * dy));
    }
    // Two cells with the same distances then get the same bits, and a zero slope is zero.
    std::sort(distances.begin(), distances.end());
    double sum = 0;
    for (const double r : distances)
        sum += gaussian(n_ / 4.0, r) - (like ? gaussian(std::min(n_ / 8.0, 1.0), r) : 0);
    return sum;
}

PlainBugs::Agent PlainBugs::next(int side, Agent agent) const {
    const int modulus = has("shifted_read") ? n_ - 1 : n_;
    const int i = (n_ + nearest(agent.x)) % modulus;
    const int j = (n_ + nearest(agent.y)) % modulus;
    const auto f = [&](int di, int dj) { return field(side, true, i + di, j + dj); };
    const auto e = [&](int di, int dj) { return field(1 - side, false, i + di, j + dj); };
    const double friends = std::abs(f(0, 0));
    const double enemies = std::abs(e(0, 0));
    if (enemies > settings_.get("bugs.kill").number() * friends) agent.is_alive = false;
    if (!agent.is_alive) return agent;

    const double ratio = settings_.get("bugs.switch").number();
    if (enemies > ratio * friends) agent.is_bold = false;
    if (friends > ratio * enemies) agent.is_bold = true;
    const double p = agent.is_bold ? 0.25 : 0.5;
    const double q = agent.is_bold ? 1 : -0.1;
    agent.x += p * sign(f(1, 0) - f(-1, 0));
    agent.x += q * sign(e(1, 0) - e(-1, 0));
    agent.y += p * sign(f(0, 1) - f(0, -1));
    agent.y += (has("reversed_y") ? -q : q) * sign(e(0, 1) - e(0, -1));
    const int edge = has("short_wrap") ? n_ - 1 : n_;
    for (double* coordinate : {&agent.x, &agent.y}) {
        if (*coordinate > edge) *coordinate -= edge;
        if (*coordinate < 0) *coordinate += edge;
    }
    return agent;
}

void PlainBugs::step() {
    auto after = sides;
    for (const int side : {0, 1}) {
        for (Agent& agent : after[side]) {
            const bool was_bold = agent.is_bold;
            agent = next(side, agent);
            if (was_bold && !agent.is_bold) ++breaks[side];
        }
    }
    sides = after;
}

}  // namespace throng::test
