#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/bytes.h"
#include "throng/core/execution.h"
#include "throng/params/settings.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/frame.h"
#include "throng/simulation/inputs.h"
#include "throng/simulation/metric.h"
#include "throng/simulation/outside_rule.h"
#include "throng/simulation/views.h"

namespace throng {

struct Explanation;

/// All that a front end sees of a model. Only step() and apply() change the run. One thread at a
/// time may call a simulation; different simulations share nothing.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// The present values, edits included.
    virtual const Settings& settings() const = 0;
    virtual std::int64_t steps_taken() const = 0;

    virtual void step() = 0;

    /// Calls every rule's function, and then takes one step. Whatever a function throws passes
    /// through, and wishes of the wrong number or size are an InputError; either way nothing has
    /// changed.
    virtual void step_with(const std::vector<OutsideRule>& rules);
    /// Throws InputError for an unknown species, a bad range, or a model whose agents have no
    /// wishes.
    virtual void check_rule(const OutsideRule& rule) const;

    /// Becomes what a start with that seed gives, for less than that costs, or returns false. It
    /// must have had no edit. Throws InputError, and is of no further use then.
    virtual bool start_again(std::int64_t /*seed*/, Inputs& /*inputs*/) { return false; }

    /// Acts at once, or throws InputError and changes nothing. `edit.step` must be steps_taken().
    virtual void apply(const Edit& edit) = 0;

    /// Throws what apply() would, as far as that does not depend on the step or on who is alive.
    virtual void check(const Change& change) const = 0;

    /// Those whose agents come from outside the run.
    virtual std::vector<std::string> driven_species() const { return {}; }

    /// The id that the next agent of a species gets, where that costs less to tell than a frame.
    /// Throws InputError for an unknown species.
    virtual std::optional<std::uint32_t> next_id(const std::string& /*species*/) const {
        return {};
    }

    virtual Frame frame() const = 0;

    // What else there is to draw at this step. Each `name` must be one of those listed.
    virtual std::vector<std::string> layer_names() const { return {}; }
    virtual Layer layer(const std::string& name) const;
    virtual std::vector<std::string> diagram_names() const { return {}; }
    /// Charts to be shown side by side.
    virtual std::vector<Chart> diagram(const std::string& name) const;

    /// Why an agent does what it does in the next step; nothing if no such agent is alive. The run
    /// stays as it is. The type is in explanation.h.
    virtual std::optional<Explanation> explain(const std::string& species, std::uint32_t id) const;

    /// The same names in the same order at every step.
    virtual const std::vector<MetricInfo>& metric_infos() const = 0;
    /// Appends the value of each, with NaN for one that is undefined.
    virtual void measure(std::vector<double>& values) const = 0;
    /// One of those, at its own cost alone.
    virtual std::optional<double> metric(const std::string& name) const = 0;

    std::vector<std::string> metric_names() const;
    std::vector<Metric> metrics() const;

    /// By name, where at least two are each other's enemies.
    virtual Sides sides() const { return {}; }

    /// How potentials are summed at present, "pairs" or "grid"; empty where there is no choice.
    virtual std::string field_method() const { return {}; }

    /// Of the state: equal on every thread count, SIMD target and device.
    virtual std::uint64_t hash() const = 0;

    /// Writes all that ModelType::load needs besides the settings, input files' content included.
    virtual void save(ByteWriter& writer) const = 0;
};

/// A model: its parameters, and the two ways to get a simulation. Both throw InputError.
struct ModelType {
    std::string name;
    Schema schema;
    std::function<std::unique_ptr<Simulation>(const Settings&, Inputs&, const ExecutionOptions&)>
        start;
    std::function<std::unique_ptr<Simulation>(const Settings&, ByteReader&,
                                              const ExecutionOptions&)>
        load;
};

}  // namespace throng
