#include "race.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace throng::bench {
namespace {

constexpr int steps_a_turn = 10;

void print_row(const std::string& name, std::vector<double> values, const std::string& note) {
    std::sort(values.begin(), values.end());
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    fmt::print("  {:<44}{:>8.3g}  {:<18}{}\n", name, median,
               fmt::format("({:.3g} to {:.3g})", values.front(), values.back()), note);
    std::fflush(stdout);
}

}  // namespace

std::vector<Times> race(const std::vector<Runner>& runners, int steps, int rounds) {
    using Clock = std::chrono::steady_clock;
    std::vector<Times> times(runners.size(), Times(rounds));
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::function<void()>> steppers;
        for (const Runner& runner : runners) {
            steppers.push_back(runner.prepare());
            steppers.back()();  // the first step sorts from no order, and wakes the threads
        }
        for (int done = 0; done < steps; done += steps_a_turn) {
            for (std::size_t i = 0; i < runners.size(); ++i) {
                const auto start = Clock::now();
                for (int step = done; step < std::min(steps, done + steps_a_turn); ++step)
                    steppers[i]();
                const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
                times[i][round] += taken.count() / runners[i].agents / steps;
            }
        }
    }
    for (std::size_t i = 0; i < runners.size(); ++i)
        print_row(runners[i].name, times[i], "ns an agent and step");
    return times;
}

void print_ratio(const std::string& name, const Times& above, const Times& below,
                 const std::string& target) {
    std::vector<double> ratios;
    ratios.reserve(above.size());
    for (std::size_t round = 0; round < above.size(); ++round)
        ratios.push_back(above[round] / below[round]);
    print_row(name, ratios, target.empty() ? "" : "target: " + target);
}

}  // namespace throng::bench
