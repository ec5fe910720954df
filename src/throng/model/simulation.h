#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/bytes.h"
#include "throng/core/machine.h"
#include "throng/model/edit.h"
#include "throng/model/frame.h"
#include "throng/model/inputs.h"
#include "throng/model/settings.h"
#include "throng/model/views.h"

namespace throng {

struct Explanation;

struct Metric {
    std::string name;             ///< "fish.polarization"
    std::optional<double> value;  ///< empty where undefined
};

/// All that a front end sees of a model. Only step() and apply() change the run. One thread at a
/// time may call a simulation; different simulations share nothing.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// The present values, edits included.
    virtual const Settings& settings() const = 0;
    virtual std::int64_t steps_taken() const = 0;

    virtual void step() = 0;

    /// Acts at once, or throws InputError and changes nothing. `edit.step` must be steps_taken().
    virtual void apply(const Edit& edit) = 0;

    /// Throws what apply() would, as far as that does not depend on the step or on who is alive.
    virtual void check(const Change& change) const = 0;

    virtual Frame frame() const = 0;

    // What else there is to draw at this step. Each `name` must be one of those listed.
    virtual std::vector<std::string> layer_names() const = 0;
    virtual Layer layer(const std::string& name) const = 0;
    virtual std::vector<std::string> diagram_names() const = 0;
    /// Charts to be shown side by side.
    virtual std::vector<Chart> diagram(const std::string& name) const = 0;

    /// Why an agent does what it does in the next step; nothing if no such agent is alive. The run
    /// stays as it is. The type is in explanation.h.
    virtual std::optional<Explanation> explain(const std::string& species,
                                               std::uint32_t id) const = 0;

    /// The same names in the same order at every step.
    virtual std::vector<Metric> metrics() const = 0;
    virtual std::vector<std::string> metric_names() const = 0;
    /// One of those, at its own cost alone.
    virtual std::optional<double> metric(const std::string& name) const = 0;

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
    std::function<std::unique_ptr<Simulation>(const Settings&, Inputs&, const Machine&)> start;
    std::function<std::unique_ptr<Simulation>(const Settings&, ByteReader&, const Machine&)> load;
};

}  // namespace throng
