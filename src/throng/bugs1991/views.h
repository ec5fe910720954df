#pragma once

#include "throng/bugs1991/battle.h"
#include "throng/core/device.h"
#include "throng/simulation/explanation.h"
#include "throng/simulation/simulation.h"
#include "throng/simulation/views.h"

namespace throng::bugs1991 {

Frame frame_of(const Battle& battle);

std::vector<MetricInfo> metric_infos_of(const Battle& battle);
void measure_battle(const Battle& battle, Device& host, std::vector<double>& values);
std::optional<double> metric_of(const Battle& battle, Device& host, const std::string& wanted);

/// The four fields, by the listing's names: its "friend" is white, and its "foe" black.
std::vector<std::string> layer_names();
Layer layer_of(const Battle& battle, const std::string& name);

std::vector<std::string> diagram_names();
std::vector<Chart> diagram_of(const Battle& battle, const std::string& name);

/// The fields reach everywhere, so there are no zones or neighbors. One about to die has no pulls.
std::optional<Explanation> explain_bug(const Battle& battle, const std::string& species,
                                       std::uint32_t id);

}  // namespace throng::bugs1991
