#pragma once

// Numbers and commands as a report writes them. NaN is a dash.

#include <cstdint>
#include <string>
#include <vector>

#include "throng/draw/chart/graph.h"

namespace throng::report {

/// To so many digits, but a large number in full: "0.25", "−1,234".
std::string number(double value, int digits = 3);

/// A share from 0 to 1: "37%", "under 1%".
std::string percent(double share);

/// "1 run", "1,200 runs"
std::string counted(std::int64_t count, const std::string& thing);

/// The value and the ends of its interval, for a table.
std::vector<std::string> cells_of(const Estimate& estimate);

/// The caption of means over so many seeds.
std::string seed_words(std::int64_t seeds);

/// "label (unit)"
std::string with_unit(const std::string& label, const std::string& unit);

}  // namespace throng::report
