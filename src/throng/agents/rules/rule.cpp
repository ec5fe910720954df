#include "throng/agents/rules/rule.h"

#include <algorithm>
#include <stdexcept>

#include "throng/core/text.h"

namespace throng {
namespace {

bool is_narrower(const Gaussian& a, const Gaussian& b) {
    return a.width < b.width;
}

}  // namespace

double Potential::narrowest() const {
    return std::min_element(gaussians.begin(), gaussians.end(), is_narrower)->width;
}

double Potential::widest() const {
    return std::max_element(gaussians.begin(), gaussians.end(), is_narrower)->width;
}

std::string RuleType::name() const {
    return split(section.pattern, '.')[2];
}

bool RuleSource::is_scripted(const std::string& full_path) const {
    const bool is_mood = full_path.ends_with(".bold") || full_path.ends_with(".timid");
    return has_word(scripted_paths, full_path) ||
           (is_mood && has_word(scripted_paths, parent_path(full_path)));
}

ByAgent RuleSource::by_agent(const std::string& full_path) const {
    const Value& value = settings.get(full_path);
    if (value.is_number() && !is_scripted(full_path))
        return static_cast<float>(std::clamp(value.number(), -3e38, 3e38));
    const std::size_t column = variations.size() - first_variation;
    if (column == StateColumns::max_own) throw std::logic_error("raise StateColumns::max_own");
    return variations.emplace_back(settings, full_path, files.start_values, is_scripted(full_path))
        .in_column(static_cast<Word>(column));
}

Parameter weight_parameter(double default_value) {
    return by_mood({.name = "weight",
                    .range = any_factor,
                    .default_value = default_value,
                    .help = "What the rule's vector is multiplied by before it joins the wish."});
}

Parameter range_parameter(const std::string& name, double default_value, const std::string& help) {
    return {.name = name,
            .unit = "world units",
            .range = positive_distance,
            .default_value = default_value,
            .help = help};
}

Parameter distance_parameter(const std::string& name, Value default_value,
                             const std::string& help) {
    return {.name = name,
            .unit = "world units",
            .range = any_distance,
            .default_value = std::move(default_value),
            .help = help};
}

Parameter factor_parameter(const std::string& name, double default_value, const std::string& help) {
    return {.name = name, .range = any_factor, .default_value = default_value, .help = help};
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

Parameter whom_parameter(const std::string& name, Value default_value, const std::string& help) {
    const bool required = default_value.is_none();
    return {.name = name,
            .kind = Kind::species,
            .default_value = std::move(default_value),
            .required = required,
            .choices = {"friends", "enemies"},
            .help = help};
}

Parameter with_parameter() {
    Parameter parameter = whom_parameter("with", {}, "The species that count as neighbors.");
    parameter.required = false;
    parameter.when_unset = "the agent's own species";
    return parameter;
}

}  // namespace throng
