#include "throng/report/ramp/ramp_metrics.h"

#include <algorithm>

#include "throng/report/sweep/outline.h"

namespace throng::report {

std::vector<std::size_t> shown_metrics(const Experiment& experiment, const RampResults& ramp) {
    std::vector<bool> has_value(ramp.metrics.size(), !experiment.metrics.empty());
    ramp.for_each_row([&](const RampRow& row) {
        for (std::size_t column = 0; column < row.means.size(); ++column)
            if (row.means[column]) has_value[column] = true;
    });
    Measures defined;
    for (std::size_t column = 0; column < has_value.size(); ++column) {
        if (!has_value[column]) continue;
        defined.metrics.push_back(ramp.metrics[column].name);
        defined.infos.push_back(ramp.metrics[column]);
    }

    std::vector<std::size_t> shown;
    for (const std::string& heading : chosen_headings(experiment, defined)) {
        const auto found =
            std::find_if(ramp.metrics.begin(), ramp.metrics.end(), [&](const MetricInfo& metric) {
                return metric.name == heading.substr(heading.find('.') + 1);
            });
        const auto column = static_cast<std::size_t>(found - ramp.metrics.begin());
        if (std::find(shown.begin(), shown.end(), column) == shown.end()) shown.push_back(column);
    }
    return shown;
}

}  // namespace throng::report
