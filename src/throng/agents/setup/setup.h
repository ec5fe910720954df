#pragma once

#include "throng/agents/engine.h"
#include "throng/agents/rules/rule.h"
#include "throng/agents/setup/model.h"
#include "throng/agents/step/move.h"

namespace throng {

/// Every table of an "agents" scenario.
Schema agents_schema(const RuleCatalog& rules);

const MemberParameters<Motion>& motion_fields();

/// Fills in one species' sides, motion, morale, rules and state. All species must have their
/// names and presence. Throws InputError.
void read_species(const Settings& settings, const EnvironmentFiles& files, Model& model,
                  std::size_t index);

/// Whether a gateway, such as one to a network, has declared the key `source`, and the species has
/// one other than "local".
bool is_driven(const Settings& settings, const std::string& species);

/// Throws InputError if the parameter has a value by mood, and the species has no morale.
void check_moods(const Settings& settings, const Species& species, const std::string& path);

/// How long an agent's own move may be, before terrain and flows change it.
float longest_move(const Settings& settings, const World& world, const Species& species);

/// How long a vector may be that joins those of the species' rules; infinite unless it moves
/// freely.
double room_in_wish(const Settings& settings, const World& world, const Species& species);

/// Gives each species its color, length and figure. Throws InputError.
void read_looks(const Settings& settings, std::vector<Species>& all);

/// The table `[fields]`.
Section fields_section();

/// Decides, from the scenario alone, how potentials are summed. It then gives each rule that has
/// one either Senses, or its fields in the model's grid. Throws InputError.
void plan_fields(const Settings& settings, Model& model);

/// Decides, from the rules alone, which snapshots there are and how tall each grid's rows are.
void plan_grids(const Settings& settings, Model& model);

/// An engine at step 0, with every species where the scenario starts it. Throws InputError.
Engine start_engine(const Settings& settings, Inputs& inputs, const ExecutionOptions& execution,
                    const RuleCatalog& rules = built_in_rules());

/// Takes an engine that has had no edit back to step 0, with another seed. Throws InputError.
void restart_engine(Engine& engine, std::int64_t seed, Inputs& inputs);

/// Warnings about values that are allowed, but have no effect or not the one that was meant.
std::vector<std::string> advice_on(const Engine& engine);

}  // namespace throng
