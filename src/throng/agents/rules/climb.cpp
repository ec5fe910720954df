#include "throng/agents/rules/climb.h"

#define THRONG_KERNEL_FILE "throng/agents/rules/climb.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/neighbors/potential-inl.h"

THRONG_LANES_BEGIN
namespace {

// Slopes are counted in units of 1 / (2π width²), which keeps them near 1 in a world of any size.

/// A thousandth of the steepest slope of the outer Gaussian, which is e^−½.
inline constexpr float least_slope = 0.00060653066F;

template <int D, bool HasWell>
THRONG_RARELY Vector<D> pull_of_pairs(const Steering& steering, const PairKernel& kernel,
                                      Batch batch) {
    return {sum_gaussians<D, D, HasWell>(steering, kernel, batch,
                                         [](const Vector<D>& offset, auto)
                                             THRONG_INLINE_LAMBDA { return offset.parts; })};
}

template <int D>
THRONG_LANES Vector<D> uphill_by_pairs(const RuleJob<Climb>& job, Batch batch) {
    const Climb& rule = job.rule;
    Vector<D> slope;
    if (job.steering.shared_pull[0]) {
        slope = read_vector<D>(job.steering.shared_pull, batch);
    } else {
        slope = rule.well > 0 ? pull_of_pairs<D, true>(job.steering, rule.kernel, batch)
                              : pull_of_pairs<D, false>(job.steering, rule.kernel, batch);
    }
    slope = slope * rule.per_pull;
    return softly_divided(job.steering, slope, dot(slope, slope), least_slope);
}

THRONG_LANES Vector<2> uphill_on_grid(const RuleJob<Climb>& job, Batch batch) {
    const Climb& rule = job.rule;
    const GridFields& grid = job.steering.grid;
    const GridReader reader(job.steering, batch);
    const float to_units = 6.2831853F * rule.width * rule.width;
    Vector<2> slope = gradient_at(grid.views[0], reader.at) * to_units;
    if (reader.has_own_gradient()) {
        slope = slope - reader.own_gradient(rule.width) * rule.width;
        if (rule.well > 0)
            slope = slope + reader.own_gradient(rule.well) * (rule.width * rule.width / rule.well);
    }
    const float cell = std::min(grid.lattice.spacing[0], grid.lattice.spacing[1]);
    const float noise = 8e-8F * float_of(*grid.views[0].largest) / cell * to_units;
    return softly_divided(job.steering, slope, dot(slope, slope), least_slope, noise);
}

template <int D>
THRONG_LANES Vector<D> uphill(const RuleJob<Climb>& job, Batch batch) {
    if constexpr (D == 2) {
        if (job.steering.grid.in_use) return uphill_on_grid(job, batch);
    }
    return uphill_by_pairs<D>(job, batch);
}

template <int D>
THRONG_LANES void steer_climb(const RuleJob<Climb>& job, Batch batch) {
    Vector<D> vector = uphill<D>(job, batch);
    if constexpr (D == 2) {
        const auto& matrix = job.rule.matrix;
        if (job.rule.has_matrix) {
            vector = {{vector[0] * matrix[0][0] + vector[1] * matrix[0][1],
                       vector[0] * matrix[1][0] + vector[1] * matrix[1][1]}};
        }
    }
    add_to_wish(job, batch, vector);
}

}  // namespace
THRONG_LANES_END

THRONG_KERNEL(steer_climb, RuleJob<Climb>)
