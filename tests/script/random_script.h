#pragma once

#include <random>
#include <string>

namespace throng::test {

/// A script that keeps the language's rules, and computes with small whole numbers. It is for a
/// world with the species a, b and c, which have the states q and r; b also has w. In a crowd, its
/// searches are short and its loops over sets lie at most two deep.
std::string random_script(std::mt19937& random, int dimensions, bool is_for_crowd);

}  // namespace throng::test
