#include "throng/report/sweep/cell.h"

namespace throng::report {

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
