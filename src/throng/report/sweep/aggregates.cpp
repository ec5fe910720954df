#include "throng/report/sweep/aggregates.h"

#include <numeric>

namespace throng::report {
namespace {

using Tallies = std::vector<PointTally>;  // by outcome

constexpr std::size_t max_curve_bins = 200;
constexpr std::size_t max_map_bins = 64;
constexpr std::size_t max_reasons = 8;
constexpr std::int64_t max_samples = 600;
constexpr std::int64_t max_sobol_seeds = 200;

/// Without the others, the design is too far out of balance for a ranking.
constexpr double least_share_with_values = 0.9;

/// In Saltelli's design only A and B are independent.
bool is_independent(const Plan& plan, std::int64_t point) {
    const Experiment& experiment = plan.experiment();
    return experiment.design != Design::sobol || point % (std::ssize(experiment.axes) + 2) < 2;
}

/// Sampled points get about as many bins as each bin gets points.
Bins bins_for(const Experiment& experiment, std::size_t index, bool for_plane) {
    const Axis& axis = experiment.axes[index];
    const Conversion conversion = conversion_for(experiment, axis);
    if (experiment.design == Design::grid)
        return {axis, experiment.axes.size() == 1 ? max_curve_bins : max_map_bins, conversion};
    const double points =
        static_cast<double>(experiment.samples) * (experiment.design == Design::sobol ? 2 : 1);
    const double parts = std::sqrt(points) / (for_plane ? 2.5 : 1.5);
    const auto most = static_cast<std::size_t>(std::clamp(parts, 2.0, 20.0));
    return {axis, axis.is_numeric() ? most : max_map_bins, conversion};
}

Unit unit_for(const Experiment& experiment, std::size_t axes_shown, bool pools) {
    if (experiment.design != Design::grid) return Unit::point;
    return pools || experiment.axes.size() > axes_shown ? Unit::seed : Unit::run;
}

void for_points(const Plan& plan, const Outline& outline, const RunSource& runs,
                const std::function<void(std::int64_t, const Tallies&)>& visit) {
    const Experiment& experiment = plan.experiment();
    const auto seeds = static_cast<std::size_t>(experiment.seeds);
    const std::int64_t kept =
        experiment.design == Design::sobol ? std::min(experiment.seeds, max_sobol_seeds) : 0;
    const Tallies empty(outline.outcomes.size(),
                        {.batches = std::vector<Moments>(std::min(seeds, PointTally::max_batches)),
                         .first_values = std::vector<double>(static_cast<std::size_t>(kept), NAN)});
    Tallies tallies = empty;
    std::int64_t point = -1;
    runs([&](const RunResult& run) {
        if (plan.point_of(run.run) != point) {
            if (point >= 0) visit(point, tallies);
            point = plan.point_of(run.run);
            tallies = empty;
        }
        if (run.failed()) return;
        const std::size_t replicate = static_cast<std::size_t>(run.run) % seeds;
        for (std::size_t index = 0; index < tallies.size(); ++index) {
            PointTally& tally = tallies[index];
            const double value = outline.outcomes[index].of(run.outcomes);
            tally.runs.add(value);
            tally.batches[replicate % tally.batches.size()].add(value);
            if (replicate < tally.first_values.size()) tally.first_values[replicate] = value;
        }
    });
    if (point >= 0) visit(point, tallies);
}

void count_run(Aggregates& aggregates, const Outline& outline, const RunResult& run) {
    if (!run.failed()) {
        ++aggregates.finished;
        for (std::size_t index = 0; index < outline.outcomes.size(); ++index)
            aggregates.findings[index].range.include(outline.outcomes[index].of(run.outcomes));
        return;
    }
    ++aggregates.failed;
    for (Aggregates::Failure& failure : aggregates.failures) {
        if (failure.reason != run.error) continue;
        ++failure.count;
        return;
    }
    if (aggregates.failures.size() < max_reasons)
        aggregates.failures.push_back({run.error, run.run, 1});
}

/// Gathers the points of each of Saltelli's samples.
class SobolGatherer {
public:
    explicit SobolGatherer(std::size_t axes) : indices_(axes), size_(axes + 2) {}

    void add(std::int64_t point, const PointTally& tally) {
        const std::size_t place = static_cast<std::size_t>(point) % size_;
        if (place == 0 || point != last_point_ + 1) points_.clear();
        last_point_ = point;
        if (place != points_.size()) return;
        points_.push_back(tally.first_values);
        if (points_.size() == size_) indices_.add(points_);
    }

    const SobolIndices& indices() const { return indices_; }

private:
    SobolIndices indices_;
    std::size_t size_;
    std::vector<std::vector<double>> points_;
    std::int64_t last_point_ = -1;
};

VarianceShares empty_shares(const Experiment& experiment, const std::vector<Bins>& bins) {
    std::vector<std::size_t> sizes;
    std::vector<std::size_t> levels;
    for (std::size_t axis = 0; axis < bins.size(); ++axis) {
        sizes.push_back(bins[axis].size());
        if (experiment.design == Design::grid)
            levels.push_back(experiment.axes[axis].values.size());
    }
    return {sizes, levels};
}

void rank(Findings& findings, const Plan& plan, const VarianceShares& shares,
          const SobolIndices& indices) {
    const Experiment& experiment = plan.experiment();
    const auto is_most = [](std::int64_t part, std::int64_t whole) {
        return static_cast<double>(part) >= least_share_with_values * static_cast<double>(whole);
    };
    findings.is_balanced = is_most(findings.all.count(), plan.runs());
    for (std::size_t axis = 0; axis < experiment.axes.size(); ++axis) {
        // Out of balance, an axis of a grid takes on the effects of the others.
        const bool is_fair = findings.is_balanced || experiment.axes.size() == 1;
        findings.chances.push_back(is_fair ? shares.chance(axis) : NAN);
    }
    if (!findings.is_balanced) return;
    if (experiment.design != Design::sobol)
        findings.sensitivity = shares.result();
    else if (is_most(indices.samples(), experiment.samples))
        findings.sensitivity = indices.result();
}

void keep_sample(Aggregates& aggregates, const Plan& plan, Aggregates::Sample sample,
                 const Tallies& tallies) {
    // Any first part of a sampled design is spread over the whole.
    const std::int64_t stride =
        plan.experiment().design == Design::grid ? 1 + (plan.points() - 1) / max_samples : 1;
    if (sample.point % stride != 0 || std::ssize(aggregates.samples) >= max_samples) return;
    for (const PointTally& tally : tallies) sample.means.push_back(tally.runs.mean());
    aggregates.samples.push_back(std::move(sample));
}

void aggregate_axes(Aggregates& aggregates, const Plan& plan, const Outline& outline,
                    const RunSource& runs) {
    const Experiment& experiment = plan.experiment();
    const std::size_t axes = experiment.axes.size();
    std::vector<VarianceShares> shares(outline.outcomes.size(),
                                       empty_shares(experiment, aggregates.bins));
    std::vector<SobolGatherer> sobol(outline.outcomes.size(), SobolGatherer(axes));
    const RunSource counted = [&](const std::function<void(const RunResult&)>& visit) {
        runs([&](const RunResult& run) {
            count_run(aggregates, outline, run);
            visit(run);
        });
    };
    std::vector<std::size_t> bins(axes);
    for_points(plan, outline, counted, [&](std::int64_t point, const Tallies& tallies) {
        for (std::size_t index = 0; index < tallies.size(); ++index) {
            aggregates.findings[index].all.add(tallies[index].runs);
            if (experiment.design == Design::sobol) sobol[index].add(point, tallies[index]);
        }
        if (!is_independent(plan, point)) return;
        Value::List values = plan.values_at(point);
        for (std::size_t axis = 0; axis < axes; ++axis) {
            bins[axis] = aggregates.bins[axis].of(values[axis]);
            const Unit unit = unit_for(experiment, 1, aggregates.bins[axis].pools());
            for (std::size_t index = 0; index < tallies.size(); ++index)
                aggregates.findings[index].main[axis][bins[axis]].add(tallies[index], unit);
        }
        for (std::size_t index = 0; index < tallies.size(); ++index)
            shares[index].add(bins, tallies[index].runs);
        keep_sample(aggregates, plan, {point, std::move(values)}, tallies);
    });
    for (std::size_t index = 0; index < shares.size(); ++index)
        rank(aggregates.findings[index], plan, shares[index], sobol[index].indices());
}

void aggregate_plane(Aggregates& aggregates, const Plan& plan, const Outline& outline,
                     const RunSource& runs) {
    const Experiment& experiment = plan.experiment();
    const std::vector<std::size_t> ranked = aggregates.findings[aggregates.lead].ranked_axes();
    std::size_t across = std::min(ranked[0], ranked[1]);
    std::size_t up = std::max(ranked[0], ranked[1]);
    // Curves run along numbers, and there is room for only a few of them.
    const auto fitness = [&](std::size_t axis) {
        return std::pair(aggregates.bins[axis].size() > Graph::looks,
                         aggregates.bins[axis].is_numeric());
    };
    if (fitness(up) > fitness(across)) std::swap(across, up);
    const Aggregates::Plane& plane = aggregates.planes.emplace_back(Aggregates::Plane{
        bins_for(experiment, across, true), bins_for(experiment, up, true), across, up});
    const Unit unit = unit_for(experiment, 2, plane.across.pools() || plane.up.pools());
    for (Findings& findings : aggregates.findings)
        findings.plane.resize(plane.across.size() * plane.up.size());
    for_points(plan, outline, runs, [&](std::int64_t point, const Tallies& tallies) {
        const std::size_t cell = plane.of(plan.values_at(point));
        for (std::size_t index = 0; index < tallies.size(); ++index)
            aggregates.findings[index].plane[cell].add(tallies[index], unit);
    });
}

std::size_t lead_outcome(const Aggregates& aggregates, const Outline& outline) {
    for (const bool may_be_share : {false, true}) {
        for (std::size_t index = 0; index < aggregates.findings.size(); ++index) {
            const Findings& findings = aggregates.findings[index];
            if ((may_be_share || !outline.outcomes[index].is_share) && findings.range.span() > 0 &&
                2 * findings.all.count() >= aggregates.finished)
                return index;
        }
    }
    return 0;
}

}  // namespace

std::vector<std::size_t> Findings::ranked_axes() const {
    std::vector<std::size_t> axes(main.size());
    std::iota(axes.begin(), axes.end(), 0);
    if (!sensitivity) return axes;
    std::vector<double> weights;
    weights.reserve(axes.size());
    for (const auto& [alone, total] : sensitivity->effects)
        weights.push_back(std::isnan(total.value) ? alone.value : total.value);
    std::sort(axes.begin(), axes.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(-weights[a], a) < std::pair(-weights[b], b);
    });
    return axes;
}

Aggregates aggregate_runs(const Plan& plan, const Outline& outline, const RunSource& runs) {
    const Experiment& experiment = plan.experiment();
    Aggregates aggregates;
    Findings empty;
    for (std::size_t axis = 0; axis < experiment.axes.size(); ++axis) {
        aggregates.bins.push_back(bins_for(experiment, axis, false));
        empty.main.emplace_back(aggregates.bins.back().size());
    }
    aggregates.findings.assign(outline.outcomes.size(), empty);
    aggregate_axes(aggregates, plan, outline, runs);
    aggregates.lead = lead_outcome(aggregates, outline);
    if (experiment.axes.size() > 1 && !outline.outcomes.empty())
        aggregate_plane(aggregates, plan, outline, runs);
    return aggregates;
}

void Cell::add(const PointTally& point, Unit unit) {
    unit_ = unit;
    runs_.add(point.runs);
    points_.add(point.runs.mean());
    if (unit != Unit::seed) return;
    batches_.resize(point.batches.size());
    for (std::size_t batch = 0; batch < batches_.size(); ++batch)
        batches_[batch].add(point.batches[batch]);
}

Estimate Cell::estimate(bool is_share) const {
    const Moments& units = unit_ == Unit::point ? points_ : runs_;
    if (is_share) return wilson(std::clamp(units.mean(), 0.0, 1.0), units.count());
    if (unit_ != Unit::seed || points_.count() < 2) return units.estimate();
    Moments means;
    for (const Moments& batch : batches_) means.add(batch.mean());
    const Estimate by_batch = means.estimate();
    const double reach = by_batch.high - by_batch.value;
    return {runs_.mean(), runs_.mean() - reach, runs_.mean() + reach};
}

}  // namespace throng::report
