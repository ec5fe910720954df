#include "throng/scenario/events/condition.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/script/number_functions.h"
#include "throng/simulation/metric.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

std::string expected_form(const Names& metrics) {
    return fmt::format("a condition compares by one of < <= > >= == !=, as in \"{} < 10\"",
                       metrics.front());
}

Formula read_condition(std::string_view text, const Names& metrics) {
    Names subjects;
    for (const std::string& metric : metrics)
        if (std::string subject = metric.substr(0, metric.find('.')); !has_word(subjects, subject))
            subjects.push_back(std::move(subject));
    try {
        return Formula(text, subjects);
    } catch (const script::Mistake& mistake) {
        throw InputError(fmt::format("{}; {}", mistake.what(), expected_form(metrics)));
    }
}

[[noreturn]] void refuse_name(const std::string& name, Names metrics, const Settings& settings) {
    if (name.find('.') != std::string::npos) throw InputError(no_such_metric(name, metrics));
    for (const std::string& variable : settings.names("vars")) metrics.push_back(variable);
    std::string nearest = nearest_word(name, metrics);
    for (const std::string& metric : metrics)
        if (nearest.empty() && last_key(metric) == name) nearest = metric;
    throw InputError(fmt::format("unknown name '{}'; {}", name,
                                 nearest.empty()
                                     ? "give it a number in [vars], or define it in [metrics]"
                                     : fmt::format("did you mean '{}'?", nearest)));
}

}  // namespace

Condition::Condition(std::string_view text, const Names& metrics, const Settings& settings)
    : formula_(read_condition(text, metrics)) {
    bool has_metric = false;
    for (const std::string& name : formula_.names()) {
        if (settings.is_set("vars." + name)) {
            constants_[name] = settings.get("vars." + name).number();
        } else if (has_word(metrics, name)) {
            has_metric = true;
        } else if (const std::optional<double> value = script::built_in_constant(name)) {
            constants_[name] = *value;
        } else if (name != "step") {
            refuse_name(name, metrics, settings);
        }
    }
    if (!formula_.is_condition())
        throw InputError(fmt::format("{}, unlike {}", expected_form(metrics), excerpt(text)));
    if (!has_metric) throw InputError("`when` compares a metric; for a step, use `at`");
    // What fails whatever the metrics are is a mistake in the text.
    formula_.evaluate([&](const std::string& name) {
        return constants_.contains(name) ? constants_.at(name) : NAN;
    });
}

std::optional<bool> Condition::holds(std::int64_t step, const Formula::Lookup& metric) const {
    const double value = formula_.evaluate_leniently([&](const std::string& name) {
        if (const auto constant = constants_.find(name); constant != constants_.end())
            return constant->second;
        return name == "step" ? static_cast<double>(step) : metric(name);
    });
    return std::isnan(value) ? std::nullopt : std::optional(value != 0);
}

}  // namespace throng
