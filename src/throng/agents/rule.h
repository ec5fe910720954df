#pragma once

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "throng/agents/steering.h"
#include "throng/model/fields.h"

namespace throng {

inline constexpr Range any_factor{-1e6, 1e6};
inline constexpr Range any_distance{0, 1e10};
inline constexpr Range positive_distance{.low = 0, .high = 1e10, .above = true};

/// A rule with one species' values.
struct BoundRule {
    std::optional<Senses> senses;
    std::function<void(Device&, const Steering&)> steer;
};

struct RuleType {
    Section section;
    std::function<BoundRule(const Settings&, const std::string& table)> bind;
};

/// Every rule, in the order in which their vectors are added.
const std::vector<RuleType>& rule_catalog();

Parameter weight_parameter(double default_value);
Parameter range_parameter(const std::string& name, double default_value, const std::string& help);
Parameter field_of_view_parameter();
Parameter nearest_parameter();
/// `with`, which defaults to the agent's own species.
Parameter with_parameter();

/// `Rule` derives from RuleBase, and from Senses if it looks at neighbors. Then `fields` holds
/// their range and one list of species; the choices that all such rules share are added here.
template <class Rule>
RuleType declare_rule(const std::string& name, const std::string& help,
                      void (*kernel)(Device&, const RuleJob<Rule>&), Fields<Rule> fields) {
    constexpr bool senses = std::is_base_of_v<Senses, Rule>;
    if constexpr (senses) {
        fields.push_back({&Rule::field_of_view, field_of_view_parameter()});
        fields.push_back({&Rule::nearest, nearest_parameter()});
    }
    Section section{"species.*." + name, help, true, parameters_of(fields)};
    return {std::move(section),
            [kernel, fields](const Settings& settings, const std::string& table) {
                const Rule rule = read_fields(fields, settings, table);
                BoundRule bound;
                if constexpr (senses) bound.senses = static_cast<const Senses&>(rule);
                bound.steer = [kernel, rule](Device& device, const Steering& steering) {
                    kernel(device, {steering, rule});
                };
                return bound;
            }};
}

}  // namespace throng
