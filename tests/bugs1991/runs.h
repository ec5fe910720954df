#pragma once

#include <memory>
#include <string>
#include <vector>

#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"

namespace throng::test {

using Changes = std::vector<std::string>;

/// The model with its defaults and `changes`, as --set takes them, after `steps` steps.
inline std::unique_ptr<Simulation> run_bugs(const Changes& changes = {}, int steps = 0,
                                            const ExecutionOptions& execution = {}) {
    Settings settings = parse_scenario("model = 'bugs-1991'", "bugs.toml");
    std::vector<std::string> notes;
    for (const std::string& change : changes) apply_override(settings, change, "--set", notes);
    LoadedInputs inputs({}, notes);
    auto simulation = checked_model(settings).start(settings, inputs, execution);
    while (simulation->steps_taken() < steps) simulation->step();
    return simulation;
}

}  // namespace throng::test
