#include "race.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace throng::bench {
namespace {

constexpr int race_turn_steps = 10;

void print_row(const std::string& name, const std::vector<double>& values,
               const std::string& note) {
    const Spread spread = spread_of(values);
    fmt::print("  {:<44}{:>8.3g}  {:<18} {}\n", name, spread.median,
               fmt::format("({:.3g} to {:.3g})", spread.low, spread.high), note);
    std::fflush(stdout);
}

}  // namespace

Spread spread_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return {(values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.front(),
            values.back()};
}

std::vector<double> ratios_of(const Times& above, const Times& below) {
    std::vector<double> ratios;
    ratios.reserve(above.size());
    for (std::size_t round = 0; round < above.size(); ++round)
        ratios.push_back(above[round] / below[round]);
    return ratios;
}

std::vector<Times> race(const std::vector<Runner>& runners, int steps, int rounds) {
    using Clock = std::chrono::steady_clock;
    std::vector<Times> times(runners.size(), Times(rounds));
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::function<void()>> steppers;
        for (const Runner& runner : runners) {
            steppers.push_back(runner.prepare());
            steppers.back()();  // the first step sorts from no order, and wakes the threads
        }
        for (int done = 0; done < steps; done += race_turn_steps) {
            for (std::size_t i = 0; i < runners.size(); ++i) {
                const auto start = Clock::now();
                for (int step = done; step < std::min(steps, done + race_turn_steps); ++step)
                    steppers[i]();
                const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
                times[i][round] += taken.count() / runners[i].agents / steps;
            }
        }
    }
    for (std::size_t i = 0; i < runners.size(); ++i) print_times(runners[i].name, times[i]);
    return times;
}

void print_times(const std::string& name, const Times& times) {
    print_row(name, times, "ns an agent and step");
}

void print_ratio(const std::string& name, const Times& above, const Times& below,
                 const std::string& target) {
    print_row(name, ratios_of(above, below), target.empty() ? "" : "target: " + target);
}

}  // namespace throng::bench
