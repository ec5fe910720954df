#pragma once

#include "throng/simulation/battlefield.h"
#include "throng/studio/protocol/envelope.h"

namespace throng::studio {

/// The protocol's Battle; nothing where nobody shoots or has fallen.
Value describe_battle(const Frame& frame, const Battlefield& field, Body& body);

}  // namespace throng::studio
