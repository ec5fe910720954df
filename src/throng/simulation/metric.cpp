#include "throng/simulation/metric.h"

#include <algorithm>
#include <map>

#include "throng/params/settings.h"

namespace throng {

MetricInfo standard_metric(const std::string& subject, const std::string& key, bool is_battle) {
    using Role = MetricInfo::Role;
    // A headline above 0 is one of a flock, and below 0 of a battle.
    static const std::map<std::string, MetricInfo> all{
        {"alive", {.role = Role::living, .accumulates = true, .headline = -1}},
        {"dead", {.role = Role::dead, .accumulates = true}},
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
        {"polar", {.role = Role::order}},
        {"mill", {.role = Role::order}},
        {"swarm", {.role = Role::order}},
        {"transition", {}}};
    MetricInfo info = all.at(key);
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
