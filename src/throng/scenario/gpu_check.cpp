#include "throng/scenario/gpu_check.h"

#include <fmt/core.h>

namespace throng {
namespace {

using Loader = decltype(ModelType::load);

std::unique_ptr<Simulation> checked_on_gpu(std::unique_ptr<Simulation> simulation,
                                           const Loader& load, const ExecutionOptions& execution) {
    if (execution.device == "cpu") return simulation;
    std::string state;
    ByteWriter writer([&](std::string_view piece) { state += piece; });
    simulation->save(writer);
    // A Python rule runs on the processor in any case, and is not at hand.
    Settings settings = simulation->settings();
    if (settings.is_set(python_rules_key)) settings.set(python_rules_key, Value(), "--device");

    const auto next_hash = [&](const char* device) {
        ExecutionOptions options = execution;
        options.device = device;
        ByteReader reader(state);
        const std::unique_ptr<Simulation> copy = load(settings, reader, options);
        copy->step();
        return copy->hash();
    };
    const std::uint64_t right = next_hash("cpu");
    const std::uint64_t found = next_hash(execution.device.c_str());
    if (found == right) return simulation;
    throw InputError(fmt::format(
        "this GPU does not give the processor's bits: a trial of step {} ends with the hash "
        "{:016x} on it, and {:016x} on the processor; use the device 'cpu'",
        simulation->steps_taken() + 1, found, right));
}

}  // namespace

ModelType with_gpu_check(ModelType model) {
    model.start = [start = model.start, load = model.load](const Settings& settings, Inputs& inputs,
                                                           const ExecutionOptions& execution) {
        return checked_on_gpu(start(settings, inputs, execution), load, execution);
    };
    model.load = [load = model.load](const Settings& settings, ByteReader& reader,
                                     const ExecutionOptions& execution) {
        return checked_on_gpu(load(settings, reader, execution), load, execution);
    };
    return model;
}

}  // namespace throng
