#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

struct Pair : Senses {
    /// The range is cut into so many equal stretches, and each has the values at its middle.
    static constexpr Word stretches = 4096;

    // A gather costs as much as all else that is done for a neighbor, so both values share a word:
    // from the top, a signed number for each, and the power of two by which they are multiplied.
    static constexpr Word value_bits = 13;
    static constexpr Word power_bits = 6;
    static constexpr int least_power = -44;

    float stretches_a_unit = 0;
    const Word* table = nullptr;
};

void steer_pair(Device& device, const RuleJob<Pair>& job);

RuleType pair_rule();

}  // namespace throng
