// Every SIMD target chooses the same neighbors, so this is compiled for the plainest alone.

#include "throng/agents/views/surroundings.h"

#include "throng/agents/neighbors/picks-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Stands where a rule's sum would, and writes down whom the first lane meets.
template <int D>
struct Notes {
    THRONG_LANES void add(const Neighbor<D>& other) {
        if (!any(other.counts && first_lanes(1))) return;
        const auto first = [](Floats lanes) { return float_of(spread(words_of(lanes))[0]); };
        Point offset{};
        for (int axis = 0; axis < D; ++axis) offset[axis] = first(other.offset[axis]);
        met->push_back({spread(other.slot)[0], first(other.distance_squared), offset});
    }

    std::vector<MetNeighbor>* met;
};

template <int D>
std::vector<MetNeighbor> take_notes(const RuleJob<Senses>& job) {
    std::vector<MetNeighbor> met;
    const Sensor<D> sensor = sensor_for<D>(job, {0, 1});
    if (job.rule.picks == 0) {
        sum_any_neighbors(sensor, Notes<D>{&met});
    } else {
        sum_picks(sensor, job.rule.picks, Notes<D>{&met});
    }
    return met;
}

}  // namespace
THRONG_LANES_END

namespace throng {

std::vector<MetNeighbor> record_neighbors(const Steering& steering, const Senses& senses) {
    const RuleJob<Senses> job{steering, senses};
    return job.dimensions() == 2 ? HWY_NAMESPACE::take_notes<2>(job)
                                 : HWY_NAMESPACE::take_notes<3>(job);
}

}  // namespace throng
