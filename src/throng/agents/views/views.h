#pragma once

#include "throng/agents/engine.h"
#include "throng/simulation/explanation.h"
#include "throng/simulation/simulation.h"

namespace throng {

Frame frame_of(const Engine& engine);

std::vector<MetricInfo> metric_infos_of(const Engine& engine);
void measure_engine(const Engine& engine, std::vector<double>& values);

/// Friends are on one side, and so are those who have the same enemies.
Sides sides_of(const Model& model);

/// Computes only what that metric needs. `name` must be one of those listed.
std::optional<double> metric_of(const Engine& engine, const std::string& name);

/// Throws InputError if one of [metrics] names a metric that there is not, or itself.
void check_own_metrics(const Model& model, const std::vector<std::string>& standard);

/// Any metric, with NaN if it is undefined. `known` holds those that were computed at this step.
double own_metric_of(const Engine& engine, const std::string& name,
                     std::map<std::string, double>& known);

std::vector<std::string> layer_names_of(const Engine& engine);

/// Computed anew from where the agents are, whatever method the run uses.
Layer layer_of(const Engine& engine, const std::string& name);

/// 1 where a species or one of its friends would see an agent at any range, and else 0.
Raster viewshed_of(const Engine& engine, std::size_t species);

std::vector<std::string> diagram_names_of(const Engine& engine);

std::vector<Chart> diagram_of(const Engine& engine, const std::string& name);

/// Takes a copy of one agent through the next step's own kernels. Throws InputError on a GPU.
std::optional<Explanation> explain_agent(Engine& engine, const std::string& species, Word id);

}  // namespace throng
