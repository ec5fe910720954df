#pragma once

#include "throng/agents/rules/rule.h"

namespace throng {

/// A rule that uses all kinds of declared state. In each step an agent takes one unit of energy
/// from every neighbor that has more, and the neighbor with the least id becomes its leader. It
/// dies without energy, and with `birth_at` it gives half to a child.
struct Grazing : Senses {
    float birth_at = 0;
    Ref<StateVariable> energy;
    Ref<StateVariable> leader;
    Ref<StateVariable> fastest;  ///< the highest speed among its neighbors
    Ref<Sensed> their_energy;
    Ref<Sensed> their_speed;
    Ref<Accumulator> losses;
    Ref<Accumulator> claim;
    Ref<Accumulator> die;
    Ref<Accumulator> spawn;
    Ref<Total> births;
};

void steer_grazing(Device& device, const RuleJob<Grazing>& job);
void settle_grazing(Device& device, const RuleJob<Grazing>& job);

}  // namespace throng
