#include "throng/formats/metric_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng {

void MetricTable::add_row(std::int64_t step, const std::vector<Metric>& metrics) {
    const auto is_named = [](const Metric& one, const std::string& name) {
        return one.name == name;
    };
    if (!std::equal(metrics.begin(), metrics.end(), names.begin(), names.end(), is_named)) {
        std::vector<std::string> new_names;
        new_names.reserve(metrics.size());
        for (const Metric& metric : metrics) new_names.push_back(metric.name);
        use_columns(new_names);
    }
    steps.push_back(step);
    for (const Metric& metric : metrics) values.push_back(metric.value.value_or(undefined));
}

void MetricTable::add_row(const Simulation& simulation) {
    const auto is_named = [](const MetricInfo& one, const std::string& name) {
        return one.name == name;
    };
    const std::vector<MetricInfo>& infos = simulation.metric_infos();
    if (!std::equal(infos.begin(), infos.end(), names.begin(), names.end(), is_named))
        use_columns(simulation.metric_names());
    simulation.measure(values);
    steps.push_back(simulation.steps_taken());
}

void MetricTable::use_columns(const std::vector<std::string>& new_names) {
    std::vector<double> moved(steps.size() * new_names.size(), undefined);
    for (std::size_t to = 0; to < new_names.size(); ++to) {
        for (std::size_t from = 0; from < names.size(); ++from) {
            if (names[from] != new_names[to]) continue;
            for (std::size_t index = 0; index < steps.size(); ++index)
                moved[index * new_names.size() + to] = values[index * names.size() + from];
        }
    }
    names = new_names;
    values = std::move(moved);
}

void MetricTable::drop_from(std::int64_t step) {
    while (!steps.empty() && steps.back() >= step) steps.pop_back();
    values.resize(steps.size() * names.size());
}

std::vector<Metric> MetricTable::row(std::size_t index) const {
    std::vector<Metric> metrics(names.size());
    for (std::size_t column = 0; column < names.size(); ++column) {
        const double value = values[index * names.size() + column];
        metrics[column].name = names[column];
        if (!std::isnan(value)) metrics[column].value = value;
    }
    return metrics;
}

std::vector<Metric> MetricTable::mean_after(std::int64_t step) const {
    std::vector<Metric> metrics(names.size());
    for (std::size_t column = 0; column < names.size(); ++column) {
        double sum = 0;
        double count = 0;
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const double value = values[index * names.size() + column];
            if (steps[index] <= step || std::isnan(value)) continue;
            sum += value;
            ++count;
        }
        metrics[column].name = names[column];
        if (count > 0) metrics[column].value = sum / count;
    }
    return metrics;
}

}  // namespace throng
