#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/core/device.h"
#include "throng/model/simulation.h"

namespace throng::bugs1991 {

Frame frame_of(const Battle& battle);

std::vector<Metric> metrics_of(const Battle& battle, Device& host);

}  // namespace throng::bugs1991
