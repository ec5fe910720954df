#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/simulation.h"

namespace throng {

std::vector<MetricInfo> metric_infos_of(const Engine& engine);
void measure_engine(const Engine& engine, std::vector<double>& values);

/// Friends are on one side, and so are those who have the same enemies.
Sides sides_of(const Model& model);

/// Computes only what that metric needs. `name` must be one of those listed.
std::optional<double> metric_of(const Engine& engine, const std::string& name);

}  // namespace throng
