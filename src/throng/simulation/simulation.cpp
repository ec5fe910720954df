#include "throng/simulation/simulation.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "throng/simulation/explanation.h"

namespace throng {

void Simulation::check_rule(const OutsideRule& /*rule*/) const {
    throw InputError(fmt::format("the model \"{}\" has no wishes for a rule of your own to add to",
                                 settings().get("model").text()));
}

void Simulation::step_with(const std::vector<OutsideRule>& rules) {
    for (const OutsideRule& rule : rules) check_rule(rule);
    step();
}

Layer Simulation::layer(const std::string& name) const {
    throw std::out_of_range("there is no layer " + name);
}

std::vector<Chart> Simulation::diagram(const std::string& name) const {
    throw std::out_of_range("there is no diagram " + name);
}

std::optional<Explanation> Simulation::explain(const std::string& /*species*/,
                                               std::uint32_t /*id*/) const {
    return std::nullopt;
}

std::vector<std::string> Simulation::metric_names() const {
    std::vector<std::string> names;
    for (const MetricInfo& info : metric_infos()) names.push_back(info.name);
    return names;
}

std::vector<Metric> Simulation::metrics() const {
    std::vector<double> values;
    measure(values);
    std::vector<Metric> all(values.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i].name = metric_infos()[i].name;
        if (!std::isnan(values[i])) all[i].value = values[i];
    }
    return all;
}

}  // namespace throng
