#include "throng/scenario/events/condition.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/script/formula.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view sign_letters = "<>=!";

constexpr std::array<std::pair<std::string_view, bool (*)(double, double)>, 5> comparisons{{
    {"<", [](double a, double b) { return a < b; }},
    {"<=", [](double a, double b) { return a <= b; }},
    {">", [](double a, double b) { return a > b; }},
    {">=", [](double a, double b) { return a >= b; }},
    {"==", [](double a, double b) { return a == b; }},
}};

void check_metric(const std::string& name, const Names& metrics) {
    if (std::find(metrics.begin(), metrics.end(), name) != metrics.end()) return;
    if (name == "step") throw InputError("`when` compares a metric; for a step, use `at`");
    // Among all names, those of another species would be too near and too many.
    Names near;
    for (const std::string& metric : metrics)
        if (parent_path(metric) == parent_path(name)) near.push_back(metric);
    if (near.empty()) {
        for (const std::string& metric : metrics)
            if (last_key(metric) == last_key(name)) near.push_back(metric);
    }
    throw InputError(fmt::format("there is no metric {}; {}", excerpt(name),
                                 suggest(name, near.empty() ? metrics : near)));
}

double threshold_of(std::string_view text, const Settings& settings) {
    return Formula(text).evaluate([&](const std::string& name) {
        if (settings.is_set("vars." + name)) return settings.get("vars." + name).number();
        const std::string nearest = nearest_word(name, settings.names("vars"));
        throw InputError(fmt::format("unknown name '{}'; {}", name,
                                     nearest.empty() ? "give it a number in [vars]"
                                                     : fmt::format("did you mean '{}'?", nearest)));
    });
}

}  // namespace

Names Condition::variables_in(std::string_view text) {
    try {
        return Formula(trimmed(text.substr(text.find_last_of(sign_letters) + 1))).names();
    } catch (const InputError&) {
        return {};
    }
}

Condition::Condition(std::string_view text, const Names& metrics, const Settings& settings) {
    const std::size_t sign = std::min(text.find_first_of(sign_letters), text.size());
    const std::size_t after = std::min(text.find_first_not_of(sign_letters, sign), text.size());
    const std::string_view number = trimmed(text.substr(after));
    metric_ = trimmed(text.substr(0, sign));
    for (const auto& [spelling, compare] : comparisons)
        if (text.substr(sign, after - sign) == spelling) compare_ = compare;
    if (!compare_ || metric_.empty() || number.empty() ||
        number.find_first_of(sign_letters) != std::string_view::npos) {
        throw InputError(
            fmt::format("expected one metric, one of < <= > >= == and a number, as in \"{} < 10\", "
                        "not {}",
                        metrics.front(), excerpt(text)));
    }
    check_metric(metric_, metrics);
    try {
        threshold_ = threshold_of(number, settings);
    } catch (const InputError& error) {
        throw InputError(fmt::format("expected a number or a formula of [vars], not {}: {}",
                                     excerpt(number), error.what()));
    }
}

}  // namespace throng
