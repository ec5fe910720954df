#include "throng/studio/timeline/metric_history.h"

#include <algorithm>
#include <utility>

namespace throng::studio {

MetricHistory::MetricHistory(std::vector<std::string> names, std::size_t budget)
    : table_{std::move(names)},
      max_rows_(std::max<std::size_t>(4, budget / sizeof(double) / (table_.names.size() + 1))) {}

bool MetricHistory::takes(std::int64_t step) const {
    return table_.steps.empty() || step >= table_.steps.back() + least_gap_;
}

void MetricHistory::add(std::int64_t step, const std::vector<Metric>& metrics) {
    table_.add_row(step, metrics);
    if (table_.steps.size() >= max_rows_) thin();
}

void MetricHistory::drop_from(std::int64_t step) {
    table_.drop_from(step);
    rows_sent_ = std::min(rows_sent_, table_.steps.size());
    if (table_.steps.size() < max_rows_ / 4) least_gap_ = 1;
}

void MetricHistory::thin() {
    const std::size_t width = table_.names.size();
    const std::size_t rows = (table_.steps.size() + 1) / 2;
    for (std::size_t row = 1; row < rows; ++row) {
        table_.steps[row] = table_.steps[2 * row];
        std::copy_n(table_.values.data() + 2 * row * width, width,
                    table_.values.data() + row * width);
    }
    table_.steps.resize(rows);
    table_.values.resize(rows * width);
    least_gap_ = (table_.steps.back() - table_.steps.front()) / (std::ssize(table_.steps) - 1);
    rows_sent_ = 0;
}

}  // namespace throng::studio
