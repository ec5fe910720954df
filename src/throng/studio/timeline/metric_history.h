#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/formats/metric_table.h"

namespace throng::studio {

/// The rows of metrics so far. At the budget every other row goes, and new ones come half as often.
class MetricHistory {
public:
    MetricHistory(std::vector<std::string> names, std::size_t budget);

    bool takes(std::int64_t step) const;
    void add(std::int64_t step, const std::vector<Metric>& metrics);
    void drop_from(std::int64_t step);

    const MetricTable& table() const { return table_; }

    /// How many rows are as they were at the last mark_sent().
    std::size_t rows_sent() const { return rows_sent_; }
    void mark_sent() { rows_sent_ = table_.steps.size(); }
    void mark_unsent() { rows_sent_ = 0; }

private:
    void thin();

    MetricTable table_;
    std::size_t max_rows_;
    std::int64_t least_gap_ = 1;  // steps
    std::size_t rows_sent_ = 0;
};

}  // namespace throng::studio
