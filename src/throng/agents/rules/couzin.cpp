#include "throng/agents/rules/couzin.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/couzin.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each neighbor gives −u, its heading and u, in the zones that it lies in.
template <int D>
struct CouzinZones {
    THRONG_LANES void add(const Neighbor<D>& other) {
        const Mask repels = other.is_within(rule.repulsion);
        const Vector<D> u = other.direction(other.counts, 1.0F);
        repellers = tally(repellers, repels);
        away = away - only(repels, u);
        along = along + only(other.is_within(rule.orientation), other.heading);
        toward = toward + only(unless(other.is_within(rule.attraction),
                                      other.is_within(rule.attraction_from)),
                               u);
    }

    const Couzin& rule;
    Words repellers = 0U;
    Vector<D> away = zero_vector<D>();
    Vector<D> along = zero_vector<D>();
    Vector<D> toward = zero_vector<D>();
};

template <int D>
THRONG_LANES void steer_couzin(const RuleJob<Couzin>& job, Batch batch) {
    const CouzinZones<D> zones =
        sum_neighbors(sensor_for<D>(job, batch), CouzinZones<D>{job.rule}).sum;
    const Vector<D> social = job.rule.normalize != 0
                                 ? unit_or_zero(zones.along) + unit_or_zero(zones.toward)
                                 : zones.along + zones.toward;
    add_to_wish(job, batch, unit_or_zero(select(below(0U, zones.repellers), zones.away, social)));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_couzin, RuleJob<Couzin>)
