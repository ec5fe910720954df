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
        const Floats per_length = 1.0F / other.toward_length;
        const Mask attracts =
            unless(other.is_within(rule.attraction), other.is_within(rule.attraction_from));
        toward = toward + other.toward * only(attracts, per_length);
        if (!any(other.is_within(std::max(rule.repulsion, rule.orientation)))) return;
        const Mask repels = other.is_within(rule.repulsion);
        repellers = tally(repellers, repels);
        away = away - other.toward * only(repels, per_length);
        along = along + only(other.is_within(rule.orientation), other.heading);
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
