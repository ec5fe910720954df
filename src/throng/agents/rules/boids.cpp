#include "throng/agents/rules/boids.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/boids.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each neighbor gives d × cohere and its heading × match; one too near, −d × separate as well.
template <int D>
struct Urges {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Floats pull =
            rule.cohere - only(other.is_within(rule.separation), Floats(rule.separate));
        all = all + only(other.counts, other.offset * pull + other.heading * rule.match);
    }

    const Boids& rule;  // with a copy here, GCC keeps the sum in memory
    Vector<D> all = zero_vector<D>();
};

template <int D>
THRONG_LANES void steer_boids(const RuleJob<Boids>& job, Batch batch) {
    const auto urges = sum_neighbors(sensor_for<D>(job, batch), Urges<D>{job.rule});
    add_to_wish(job, batch, urges.sum.all * urges.share());
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_boids, RuleJob<Boids>)
