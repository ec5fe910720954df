#include "throng/report/document.h"

#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/report/sweep/bins.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

constexpr std::size_t max_values = 9;
constexpr std::size_t max_sets = 4;

std::string values_of(const Axis& axis, double factor) {
    if (axis.span)
        return number(factor * axis.span->low, 6) + " to " + number(factor * axis.span->high, 6);
    const std::size_t count = axis.values.size();
    std::string words;
    for (std::size_t index = 0; index < (count > max_values ? 3 : count); ++index)
        words += (index > 0 ? ", " : "") + value_text(axis.values, axis.values[index], factor);
    if (count <= max_values) return words;
    return fmt::format("{}, … {} ({})", words, value_text(axis.values, axis.values.back(), factor),
                       counted(static_cast<std::int64_t>(count), "value"));
}

std::vector<std::string> changes_of(const Experiment& experiment) {
    std::vector<std::string> sets = experiment.sets;
    std::erase_if(sets, [](const std::string& set) {
        return set.starts_with("seed=") || set.starts_with("steps=");
    });
    return sets;
}

}  // namespace

Document opening(const std::string& kind, const Experiment& experiment) {
    Document document{.kind = kind,
                      .title = experiment.title.empty() ? experiment.scenario : experiment.title,
                      .about = experiment.about,
                      .command = experiment.command};
    const std::vector<std::string> sets = changes_of(experiment);
    std::string changes = join_words(sets, "and");
    if (sets.size() > max_sets) {
        changes = "the " + counted(std::ssize(sets), "change") + " listed at the end";
        document.changes = sets;
    }
    document.facts.emplace_back("Scenario",
                                experiment.scenario + (changes.empty() ? "" : ", with " + changes));
    for (const Axis& axis : experiment.axes) {
        const Conversion conversion = conversion_for(experiment, axis);
        document.facts.emplace_back(
            document.facts.size() == 1 ? "Varied" : "",
            name_for(axis, conversion) + ": " + values_of(axis, conversion.factor));
    }
    const std::int64_t seed = experiment.settings.get("seed").whole();
    document.facts.emplace_back("Seeds",
                                experiment.seeds == 1
                                    ? fmt::format("one, seed {}", seed)
                                    : fmt::format("{} to {}", seed, seed + (experiment.seeds - 1)));
    const auto varies_steps = [](const Axis& axis) {
        return std::find(axis.paths.begin(), axis.paths.end(), "steps") != axis.paths.end();
    };
    if (experiment.hold == 0 &&
        std::none_of(experiment.axes.begin(), experiment.axes.end(), varies_steps))
        document.facts.emplace_back(
            "Length", duration_words(experiment, experiment.settings.get("steps").whole()));
    return document;
}

}  // namespace throng::report
