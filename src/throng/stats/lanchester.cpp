#include "throng/stats/lanchester.h"

#include <cmath>
#include <vector>

namespace throng {

DuelOutcome exact_duel(const Force& own, const Force& other) {
    const auto kills = [](const Force& force, double shooters, double targets) {
        return force.kill_rate * shooters * (force.fires_at_area ? targets : 1);
    };
    // By the enemies that are left, for as many of the own side as have been reached so far.
    const auto enemies = static_cast<std::size_t>(other.count);
    std::vector<double> wins(enemies + 1);
    std::vector<double> survivors(enemies + 1);  // a defeat counts as none
    for (std::int64_t count = 1; count <= own.count; ++count) {
        const auto m = static_cast<double>(count);
        wins[0] = 1;
        survivors[0] = m;
        for (std::size_t left = 1; left <= enemies; ++left) {
            const auto n = static_cast<double>(left);
            const double enemy_is_next = kills(own, m, n) / (kills(own, m, n) + kills(other, n, m));
            wins[left] += enemy_is_next * (wins[left - 1] - wins[left]);
            survivors[left] += enemy_is_next * (survivors[left - 1] - survivors[left]);
        }
    }
    return {wins.back(), wins.back() > 0 ? survivors.back() / wins.back() : NAN};
}

}  // namespace throng
