#include "throng/agents/rules/pair.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/pair.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/neighbors-inl.h"

THRONG_LANES_BEGIN
namespace {

/// Each neighbor gives u × attraction(r) + its heading × alignment(r). It is looked up only when
/// the next one comes, so that the gather need not wait for the square root.
template <int D>
struct Curves {
    THRONG_LANES void add(const Neighbor<D>& other) {
        add_waiting();
        stretch = truncate(
            min(sqrt(other.distance_squared) * stretches_a_unit, Floats(Pair::stretches - 1.0F)));
        direction = other.direction(other.counts, 1.0F);
        heading = only(other.counts, other.heading);
    }

    THRONG_LANES void add_waiting() {
        // A value is read where it stands, at the top of a word, and its unit makes up for that.
        constexpr Word shift = 32 - Pair::value_bits;
        constexpr Word top = ~0U << shift;
        constexpr Word bias = 127 + Pair::least_power - shift;
        const Words entry = gather(table, stretch);
        const Floats unit = floats_of(((entry & ((1U << Pair::power_bits) - 1)) + bias) << 23U);
        pulls = pulls + direction * (to_floats(entry & top) * unit);
        headings = headings + heading * (to_floats((entry << Pair::value_bits) & top) * unit);
    }

    const Word* table;
    float stretches_a_unit;
    Words stretch = 0U;
    Vector<D> direction = zero_vector<D>();
    Vector<D> heading = zero_vector<D>();
    Vector<D> pulls = zero_vector<D>();
    Vector<D> headings = zero_vector<D>();
};

template <int D>
THRONG_LANES void steer_pair(const RuleJob<Pair>& job, Batch batch) {
    const Curves<D> empty{job.rule.table, job.rule.stretches_a_unit};
    auto curves = sum_neighbors(sensor_for<D>(job, batch), empty);
    curves.sum.add_waiting();
    add_to_wish(job, batch, (curves.sum.pulls + curves.sum.headings) * curves.share());
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_pair, RuleJob<Pair>)
