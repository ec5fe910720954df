#pragma once

#include <functional>
#include <string>
#include <vector>

namespace throng::bench {

/// Something to time. `prepare` makes it ready at step 0, and returns the function that steps it.
struct Runner {
    std::string name;
    double agents;
    std::function<std::function<void()>()> prepare;
};

/// Nanoseconds an agent and step, one figure a round.
using Times = std::vector<double>;

/// Runs all for `steps` in each round, and prints their times. They take turns every few steps,
/// so that a busy moment of the machine falls on all alike.
std::vector<Times> race(const std::vector<Runner>& runners, int steps, int rounds);

/// Prints the median and the range, over the rounds, of `above` ÷ `below`.
void print_ratio(const std::string& name, const Times& above, const Times& below,
                 const std::string& target);

}  // namespace throng::bench
