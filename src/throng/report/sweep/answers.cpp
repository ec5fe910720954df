#include "throng/report/sweep/figures.h"

#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

constexpr std::size_t max_named_axes = 3;

std::string overall(const Outcome& outcome, const Moments& all) {
    const Estimate estimate = outcome.is_share ? wilson(all.mean(), all.count()) : all.estimate();
    const std::string words = "is " + outcome.amount(estimate.value);
    if (std::isnan(estimate.low)) return words + " in the one run.";
    return fmt::format("{} (95% interval: {} to {}).", words, outcome.amount(estimate.low),
                       outcome.amount(estimate.high));
}

/// How the means go along an axis that matters.
std::string course(const Outcome& outcome, const Bins& bins, const std::vector<Cell>& cells) {
    struct Mark {
        std::size_t bin;
        Estimate estimate;
    };
    std::vector<Mark> marks;
    for (std::size_t bin = 0; bin < cells.size(); ++bin)
        if (cells[bin].runs() > 0) marks.push_back({bin, cells[bin].estimate(outcome.is_share)});
    const auto [lowest, highest] = std::minmax_element(
        marks.begin(), marks.end(),
        [](const Mark& a, const Mark& b) { return a.estimate.value < b.estimate.value; });
    const auto is_near = [](const Mark& mark, const Mark& extreme) {
        const Estimate& a = mark.estimate;
        const Estimate& b = extreme.estimate;
        return a.value == b.value || (a.low <= b.high && b.low <= a.high);
    };
    const auto value = [&](const Mark& mark) { return outcome.amount(mark.estimate.value); };
    const Mark& first = marks.front();
    const Mark& last = marks.back();
    const bool rises = first.estimate.value < last.estimate.value;
    if (bins.is_numeric() && !is_near(first, last) && is_near(first, rises ? *lowest : *highest) &&
        is_near(last, rises ? *highest : *lowest)) {
        const auto place = [&](const Mark& mark) {
            return (bins.pools() ? "about " : "") + bins.short_label(mark.bin);
        };
        return fmt::format("{} from {} to {} as {} goes from {} to {}", rises ? "rises" : "falls",
                           value(first), value(last), bins.name(), place(first), place(last));
    }
    return fmt::format("is highest ({}) where {} is {}, and lowest ({}) where it is {}",
                       value(*highest), bins.name(), bins.label(highest->bin), value(*lowest),
                       bins.label(lowest->bin));
}

/// Of one axis's share, with its interactions where the design tells them.
double weight_of(const Sensitivity::Effect& effect, Design design) {
    return design == Design::sobol ? effect.total.value : effect.alone.value;
}

std::string shares_of(const ReportData& report_data, const Sensitivity& sensitivity,
                      const std::vector<std::size_t>& clear) {
    const Design design = report_data.experiment().design;
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(clear.size(), max_named_axes); ++i) {
        parts.push_back(report_data.aggregates.bins[clear[i]].name() + " " +
                        percent(weight_of(sensitivity.effects[clear[i]], design)));
    }
    if (!std::isnan(sensitivity.noise.value))
        parts.push_back("seed noise " + percent(sensitivity.noise.value));
    return fmt::format(" Shares of its variance{}: {}.",
                       design == Design::sobol ? ", interactions included" : "",
                       join_words(parts, "and"));
}

std::string effects(const ReportData& report_data, std::size_t index) {
    const Outcome& outcome = report_data.outline.outcomes[index];
    const Findings& findings = report_data.aggregates.findings[index];
    const std::vector<Bins>& bins = report_data.aggregates.bins;
    std::vector<std::size_t> clear = findings.ranked_axes();
    std::erase_if(clear,
                  [&](std::size_t axis) { return !is_clear(findings.chances[axis], bins.size()); });
    if (!clear.empty()) {
        std::string words = course(outcome, bins[clear[0]], findings.main[clear[0]]) +
                            (bins.size() > 1 ? ", on average over all else." : ".");
        if (bins.size() == 1 || !findings.sensitivity) return words;
        // An axis that acts only together with others has a total index, and no curve to speak of.
        const bool has_totals = report_data.experiment().design == Design::sobol;
        return words + shares_of(report_data, *findings.sensitivity,
                                 has_totals ? findings.ranked_axes() : clear);
    }
    const std::string range =
        outcome.is_share
            ? "is " + percent(findings.all.mean()) + " over all runs"
            : fmt::format("lies between {} and {} in single runs",
                          outcome.amount(findings.range.low), outcome.amount(findings.range.high));
    const auto is_unknown = [](double chance) { return std::isnan(chance); };
    if (std::all_of(findings.chances.begin(), findings.chances.end(), is_unknown)) {
        if (report_data.is_grid() && report_data.experiment().seeds == 1)
            return range + ". One seed cannot tell an effect from chance; try --seeds 10.";
        if (findings.is_balanced) return range + ". There are too few runs to say what matters.";
        return range +
               ". Many runs have no value, so the parameters' effects cannot be told apart.";
    }
    return fmt::format("{}, with no clear effect of {}.", range,
                       bins.size() == 1 ? bins.front().name() : "any one parameter alone");
}

}  // namespace

std::string answer_for(const ReportData& report_data, std::size_t outcome) {
    const Outcome& shown = report_data.outline.outcomes[outcome];
    const Findings& findings = report_data.aggregates.findings[outcome];
    const std::string subject = sentence_case(shown.label) + " ";
    if (findings.all.count() == 0) return subject + "has no value in any run.";
    if (findings.range.span() == 0 && findings.all.count() > 1 &&
        !report_data.aggregates.bins.empty()) {
        return subject + "is " + shown.amount(findings.range.low) +
               (shown.is_share ? " throughout." : " in every run that has a value.");
    }
    return subject + (report_data.aggregates.bins.empty() ? overall(shown, findings.all)
                                                          : effects(report_data, outcome));
}

}  // namespace throng::report
