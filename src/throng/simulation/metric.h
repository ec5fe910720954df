#pragma once

#include <optional>
#include <string>
#include <vector>

namespace throng {

struct Metric {
    std::string name;             ///< "fish.polarization"
    std::optional<double> value;  ///< empty where undefined
};

/// A metric's declaration. Front ends go by this, and never by its name.
struct MetricInfo {
    enum class Role {
        other,
        living,  ///< the number of agents, or of cells
        dead,
        order,  ///< it tells how a group moves, as do the shares of time in each group state
    };

    std::string name;
    std::string subject;  ///< the species or set that it is of
    std::string unit;
    Role role = Role::other;
    bool accumulates = false;  ///< so a run is judged by its last value, and not by its mean
    int headline = 0;          ///< 1 for those to show first, 2 for the next; 0 for no headline
    std::string method;        ///< what it is measured by, where that is a choice
};

/// One of the metrics that models share, such as "alive". A battle has other headlines than a
/// flock.
MetricInfo standard_metric(const std::string& subject, const std::string& key, bool is_battle);

bool is_standard_metric(const std::string& key);

/// "there is no metric 'x'; did you mean ...?"
std::string no_such_metric(const std::string& name, const std::vector<std::string>& metrics);

/// The headlines among them, from the first.
std::vector<MetricInfo> headlines_of(std::vector<MetricInfo> metrics);

/// The species of each side of a battle.
using Sides = std::vector<std::vector<std::string>>;

}  // namespace throng
