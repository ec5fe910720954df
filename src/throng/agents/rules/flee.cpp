#include "throng/agents/rules/flee.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/flee.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each predator gives −u.
template <int D>
struct Threats {
    THRONG_LANES void add(const Neighbor<D>& other) {
        away = away + other.direction(other.counts, -1.0F);
    }

    Vector<D> away;
};

template <int D>
THRONG_LANES void steer_flee(const RuleJob<Flee>& job, Batch batch) {
    const auto threats = sum_neighbors(sensor_for<D>(job, batch), Threats<D>{zero_vector<D>()});
    if (any(below(0U, threats.count))) add_to_wish(job, batch, threats.sum.away * threats.share());
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_flee, RuleJob<Flee>)
