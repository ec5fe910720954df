#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "experiments/summaries.h"
#include "throng/report/sweep/outline.h"
#include "throng/stats/statistics.h"

namespace throng::cli {
namespace {

constexpr std::size_t metrics_per_table = 2;
constexpr std::size_t cell_width = 9;

struct Loop {
    std::size_t metric = 0;
    std::vector<Moments> up;  ///< by level
    std::vector<Moments> down;
    report::Conversion conversion;
};

std::vector<Loop> loops_of(const Experiment& experiment, const RampResults& ramp) {
    std::vector<Loop> loops;
    const std::vector<Moments> none(ramp.values.size());
    for (const std::size_t metric : report::shown_metrics(experiment, ramp))
        loops.push_back(
            {metric, none, none, report::conversion_for(experiment, ramp.metrics[metric].unit)});
    ramp.for_each_row([&](const RampRow& row) {
        for (Loop& loop : loops) {
            auto& levels = row.direction == RampDirection::up ? loop.up : loop.down;
            levels[row.level].add(loop.conversion.factor * row.means[loop.metric].value_or(NAN));
        }
    });
    return loops;
}

/// As many as give the largest mean four digits, so that the points line up.
int decimals_of(const Loop& loop) {
    double largest = 0;
    for (std::size_t level = 0; level < loop.up.size(); ++level) {
        largest = std::fmax(largest, std::abs(loop.up[level].mean()));
        largest = std::fmax(largest, std::abs(loop.down[level].mean()));
    }
    if (largest == 0) return 0;
    const int digits = static_cast<int>(std::floor(std::log10(largest))) + 1;
    return std::clamp(digits > 0 ? 4 - digits : 3 - digits, 0, 7);
}

/// Adds a metric's columns to the lines of a table: two of headings, then one for each level.
void add_columns(std::vector<std::string>& lines, const Loop& loop, const std::string& name) {
    const std::size_t width = std::max(name.size(), 3 * cell_width + 4) + 4;
    const auto add = [&](std::string& line, const auto& up, const auto& down, const auto& gap) {
        line += fmt::format("{0:>{3}}  {1:>{4}}  {2:>{4}}", up, down, gap,
                            width - 2 * cell_width - 4, cell_width);
    };
    const int decimals = decimals_of(loop);
    const auto cell = [&](double value) {
        if (std::isnan(value)) return std::string("-");
        const bool rounds_to_0 = std::abs(value) * std::pow(10, decimals) < 0.5;
        return fmt::format("{:.{}f}", rounds_to_0 ? 0 : value, decimals);
    };
    lines[0] += fmt::format("{:>{}}", name, width);
    add(lines[1], "up", "down", "down - up");
    for (std::size_t level = 0; level < loop.up.size(); ++level) {
        const double up = loop.up[level].mean();
        const double down = loop.down[level].mean();
        add(lines[2 + level], cell(up), cell(down), cell(down - up));
    }
}

}  // namespace

std::string readable_ramp(const Experiment& experiment, const RampResults& ramp) {
    std::string text = experiment.title.empty() ? "" : experiment.title + "\n";
    text +=
        fmt::format("{}: {} values, {} step{} at each, {} seed{}\n", ramp.path, ramp.values.size(),
                    ramp.hold, ramp.hold == 1 ? "" : "s", ramp.seeds, ramp.seeds == 1 ? "" : "s");

    const report::Conversion conversion = report::conversion_for(experiment, ramp.unit);
    std::vector<std::string> stub = {"", conversion.named(last_key(ramp.path))};
    for (const double value : ramp.values)
        stub.push_back(fmt::format("{:.6g}", conversion.factor * value));
    std::size_t width = 0;
    for (const std::string& cell : stub) width = std::max(width, cell.size());
    for (std::string& cell : stub) cell = fmt::format("{:>{}}", cell, width);

    const std::vector<Loop> loops = loops_of(experiment, ramp);
    for (std::size_t first = 0; first < loops.size(); first += metrics_per_table) {
        std::vector<std::string> lines = stub;
        for (std::size_t i = first; i < std::min(first + metrics_per_table, loops.size()); ++i)
            add_columns(lines, loops[i],
                        loops[i].conversion.named(ramp.metrics[loops[i].metric].name));
        text += "\n";
        for (const std::string& line : lines) text += line + "\n";
    }
    return text;
}

}  // namespace throng::cli
