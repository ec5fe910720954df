#include "throng/agents/rules/school.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/school.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/picks-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each neighbor gives −u × repel, its heading × align, or u × attract, by its distance.
template <int D>
struct Zones {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Mask too_near = other.distance_squared < repulsive_squared;
        const Mask aligns = unless(other.distance_squared <= parallel_squared, too_near);
        const Floats pull = select(too_near, Floats(-repel), Floats(attract));
        pulls = pulls + other.direction(unless(other.counts, aligns), pull);
        headings = select(other.counts && aligns, headings + other.heading, headings);
    }

    Floats repulsive_squared;
    Floats parallel_squared;
    float repel;
    float attract;
    Vector<D> pulls;
    Vector<D> headings;
};

template <int D>
THRONG_LANES void steer_school(const RuleJob<School>& job, Batch batch) {
    const School& rule = job.rule;
    const Floats repulsive = for_agents(rule.dist_repulsive, job.steering.state, batch);
    const Floats parallel = for_agents(rule.dist_parallel, job.steering.state, batch);
    const Zones<D> empty{repulsive * repulsive, parallel * parallel, rule.repel,
                         rule.attract,          zero_vector<D>(),    zero_vector<D>()};
    const Sensor<D> sensor = sensor_for<D>(job, batch);
    const auto zones =
        rule.picks == 0 ? sum_neighbors(sensor, empty) : sum_picks(sensor, rule.picks, empty);
    add_to_wish(job, batch, (zones.sum.pulls + zones.sum.headings * rule.align) * zones.share());
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_school, RuleJob<School>)
