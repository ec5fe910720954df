#include "throng/agents/rule.h"

namespace throng {

Parameter weight_parameter(double default_value) {
    return {.name = "weight",
            .range = any_factor,
            .default_value = default_value,
            .help = "What the rule's vector is multiplied by before it joins the wish."};
}

Parameter range_parameter(const std::string& name, double default_value, const std::string& help) {
    return {.name = name,
            .unit = "world units",
            .range = positive_distance,
            .default_value = default_value,
            .help = help};
}

Parameter field_of_view_parameter() {
    return {.name = "field_of_view",
            .unit = "degrees",
            .range = {0, 360},
            .default_value = 360.0,
            .help = "The angle, centered on the heading, within which others are sensed."};
}

Parameter nearest_parameter() {
    return {.name = "nearest",
            .kind = Kind::count,
            .unit = "agents",
            .range = {1, Senses::max_nearest},
            .default_value = "all",
            .allows_all = true,
            .help = "Only so many of the nearest in range count; ties go by species, then id."};
}

Parameter with_parameter() {
    return {.name = "with",
            .kind = Kind::species,
            .when_unset = "the agent's own species",
            .help = "The species that count as neighbors."};
}

}  // namespace throng
