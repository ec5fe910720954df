#pragma once

#include <cmath>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "throng/scenario/built_in.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/overrides.h"

namespace throng::test {

/// A built-in scenario, run to its last step.
class BuiltInRun {
public:
    BuiltInRun(const std::string& name, int seed, const std::vector<std::string>& changes = {}) {
        std::string_view text;
        for (const BuiltInScenario& scenario : built_in_scenarios())
            if (scenario.name == name) text = scenario.text;
        Settings settings = parse_scenario(text, name);
        std::vector<std::string> notes;
        apply_override(settings, "seed=" + std::to_string(seed), "test", notes);
        for (const std::string& change : changes) apply_override(settings, change, "test", notes);
        LoadedInputs inputs({}, notes);
        simulation_ = checked_model(settings).start(settings, inputs, resolved({.threads = 1}));
        run_to(settings.get("steps").whole());
    }

    void run_to(std::int64_t step) {
        while (simulation_->steps_taken() < step) simulation_->step();
    }

    /// NaN where the metric is undefined.
    double operator[](const std::string& name) const {
        for (const Metric& metric : simulation_->metrics())
            if (metric.name == name) return metric.value.value_or(NAN);
        throw std::runtime_error("no metric " + name);
    }

    SpeciesFrame side(const std::string& name) const {
        for (const SpeciesFrame& species : simulation_->frame().species)
            if (species.name == name) return species;
        throw std::runtime_error("no species " + name);
    }

    /// How many of a species are in the box from (x0, y0) to (x1, y1).
    int count(const std::string& name, double x0, double y0, double x1, double y1) const {
        const std::vector<double> at = side(name).positions;
        int inside = 0;
        for (std::size_t i = 0; i < at.size(); i += 2)
            if (at[i] >= x0 && at[i] < x1 && at[i + 1] >= y0 && at[i + 1] < y1) ++inside;
        return inside;
    }

    double mean_x(const std::string& name) const {
        const SpeciesFrame species = side(name);
        double sum = 0;
        for (std::size_t i = 0; i < species.positions.size(); i += 2) sum += species.positions[i];
        return sum / static_cast<double>(species.ids.size());
    }

private:
    std::unique_ptr<Simulation> simulation_;
};

}  // namespace throng::test
