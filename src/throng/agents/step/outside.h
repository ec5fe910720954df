#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/outside_rule.h"

namespace throng {

/// Throws InputError.
void check_outside_rule(const Engine& engine, const OutsideRule& rule);

/// By species, and laid out as its wishes are; empty for one without such a rule.
using OutsideWishes = std::vector<std::vector<Column>>;

/// Calls each function, and changes nothing. Throws InputError, or what a function throws.
OutsideWishes ask_outside_rules(const Engine& engine, const std::vector<OutsideRule>& rules);

/// Between steer() and move().
void add_outside_wishes(Engine& engine, const OutsideWishes& wishes);

/// What the function of a checked rule is given. Throws InputError if the pairs would not fit the
/// memory.
OutsideView outside_view(const Engine& engine, const OutsideRule& rule);

}  // namespace throng
