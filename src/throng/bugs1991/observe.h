#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/core/device.h"
#include "throng/simulation/simulation.h"

namespace throng::bugs1991 {

Frame frame_of(const Battle& battle);

std::vector<MetricInfo> metric_infos_of(const Battle& battle);
void measure_battle(const Battle& battle, Device& host, std::vector<double>& values);
std::optional<double> metric_of(const Battle& battle, Device& host, const std::string& wanted);

}  // namespace throng::bugs1991
