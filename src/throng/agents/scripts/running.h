#pragma once

// The stages in which scripts and patches take part. All run on the host.

#include "throng/agents/setup/environment.h"
#include "throng/agents/step/state.h"

namespace throng {

/// A script's job for the agents of a species in `acting`, which sense those in `sensed`. In a step
/// the two states are one. It lasts until the next call.
ScriptJob& job_for(const Model& model, const Environment& environment, State& sensed, State& acting,
                   std::size_t species, std::size_t script, const script::Program& program);

/// Clears what the last step's scripts have noted.
void begin_scripts(const Model& model, State& state);

/// Makes ready the columns that a species' scripts have only during a step.
void fill_script_columns(const Model& model, const Environment& environment, State& state,
                         std::size_t species);

/// Gives the agents the headings that their scripts have set, once nobody senses the old ones.
void take_up_headings(const Model& model, State& state, std::size_t species);

void run_scripts(const Model& model, const Environment& environment, State& state);

/// Carries out the changes to others, and counts the catches.
void land_effects(const Model& model, State& state);

/// Makes the velocity and the nerve of `agents` fit a heading and a boldness that a script has set.
void reconcile(const Model& model, const Species& species, SortedPoints& agents);

/// "this would make self.speed -1, and it must be at least 0"
std::string describe_fault(const script::Site& site, float value);

}  // namespace throng
