#include "throng/simulation/metric.h"

#include <algorithm>
#include <map>

#include "throng/core/text.h"
#include "throng/params/settings.h"

namespace throng {
namespace {

const std::map<std::string, MetricInfo>& standard_metrics() {
    using Role = MetricInfo::Role;
    // A headline above 0 is one of a flock, and below 0 of a battle.
    static const std::map<std::string, MetricInfo> all{
        {"alive", {.role = Role::living, .accumulates = true, .headline = -1}},
        {"dead", {.role = Role::dead, .accumulates = true}},
        {"born", {.accumulates = true}},
        {"polarization", {.role = Role::order, .headline = 1}},
        {"rotation", {.role = Role::order}},
        {"nearest_distance", {.unit = "world units", .headline = 2}},
        {"median_nearest_distance", {.unit = "world units"}},
        {"groups", {.headline = 3}},
        {"speed", {.unit = "world units a step"}},
        {"heading_x", {}},
        {"heading_y", {}},
        {"heading_z", {}},
        {"bold_share", {.headline = -2}},
        {"breaks", {.accumulates = true}},
        {"shots", {.accumulates = true}},
        {"hits", {.accumulates = true}},
        {"polar", {.role = Role::order}},
        {"mill", {.role = Role::order}},
        {"swarm", {.role = Role::order}},
        {"transition", {}}};
    return all;
}

}  // namespace

bool is_standard_metric(const std::string& key) {
    return standard_metrics().contains(key);
}

std::string no_such_metric(const std::string& name, const std::vector<std::string>& metrics) {
    // Among all names, those of another species would be too near and too many.
    std::vector<std::string> near;
    for (const std::string& metric : metrics)
        if (parent_path(metric) == parent_path(name)) near.push_back(metric);
    if (near.empty()) {
        for (const std::string& metric : metrics)
            if (last_key(metric) == last_key(name)) near.push_back(metric);
    }
    return "there is no metric '" + name + "'; " + suggest(name, near.empty() ? metrics : near);
}

MetricInfo standard_metric(const std::string& subject, const std::string& key, bool is_battle) {
    MetricInfo info = standard_metrics().at(key);
    info.name = join_path(subject, key);
    info.subject = subject;
    info.headline = std::max(is_battle ? -info.headline : info.headline, 0);
    return info;
}

std::vector<MetricInfo> headlines_of(std::vector<MetricInfo> metrics) {
    std::erase_if(metrics, [](const MetricInfo& one) { return one.headline == 0; });
    std::stable_sort(metrics.begin(), metrics.end(), [](const MetricInfo& a, const MetricInfo& b) {
        return a.headline < b.headline;
    });
    return metrics;
}

}  // namespace throng
