#include "throng/agents/rules/vicsek.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/vicsek.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each neighbor gives its heading.
template <int D>
struct Headings {
    THRONG_LANES void add(const Neighbor<D>& other) {
        all = all + only(other.counts, other.heading);
    }

    Vector<D> all;
};

template <int D>
THRONG_LANES void steer_vicsek(const RuleJob<Vicsek>& job, Batch batch) {
    const Headings<D> own{read_vector<D>(job.steering.heading, batch)};
    add_to_wish(job, batch, unit_or_zero(sum_neighbors(sensor_for<D>(job, batch), own).sum.all));
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_vicsek, RuleJob<Vicsek>)
