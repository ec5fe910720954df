#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>

#include "throng/core/error.h"
#include "throng/io/files.h"
#include "throng/io/memory.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/text/overrides.h"
#include "throng/simulation/board.h"
#include "throng/throng.h"

namespace throng {
namespace {

/// InputError is internal, so callers get the standard library's exception in its place.
template <class Action>
auto guarded(const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw std::invalid_argument(error.what());
    }
}

ExecutionOptions execution_with(int threads) {
    return resolved(
        {.threads = threads == 0 ? usable_cores() : threads, .memory_bytes = usable_memory()});
}

}  // namespace

struct Simulator::Parts {
    Run run;
    std::vector<std::string> warnings;
};

std::string library_version() {
    return std::string(version());
}

Simulator::Simulator(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Simulator::Simulator(const std::string& scenario, const std::vector<std::string>& changes,
                     int threads)
    : parts_(std::make_unique<Parts>()) {
    guarded([&] {
        Settings settings = read_scenario(scenario);
        for (const std::string& change : changes)
            apply_override(settings, change, "set", parts_->warnings);
        parts_->run.simulation =
            start_simulation(settings, execution_with(threads), parts_->warnings);
    });
}

Simulator Simulator::load(const std::string& checkpoint, int threads) {
    auto parts = std::make_unique<Parts>();
    parts->run = guarded([&] { return load_checkpoint(checkpoint, execution_with(threads)); });
    return Simulator(std::move(parts));
}

Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;
Simulator::~Simulator() = default;

void Simulator::step(std::int64_t count) {
    if (count < 0)
        throw std::invalid_argument(fmt::format("step: expected 0 or more, not {}", count));
    guarded([&] {
        for (std::int64_t taken = 0; taken < count; ++taken) parts_->run.simulation->step();
    });
}

std::int64_t Simulator::steps_taken() const {
    return parts_->run.simulation->steps_taken();
}

bool Simulator::is_over() const {
    return parts_->run.finished();
}

void Simulator::set(const std::string& change) {
    guarded([&] {
        ScenarioRun& simulation = *parts_->run.simulation;
        Settings wanted = simulation.settings();
        const auto paths = apply_override(wanted, change, "set", parts_->warnings);
        apply_live(simulation, wanted, paths);
    });
}

int Simulator::dimensions() const {
    return parts_->run.simulation->frame().scenery.dimensions;
}

std::vector<std::string> Simulator::species() const {
    std::vector<std::string> names;
    const Frame frame = parts_->run.simulation->frame();
    names.reserve(frame.species.size());
    for (const SpeciesFrame& species : frame.species) names.push_back(species.name);
    return names;
}

Population Simulator::population(const std::string& species) const {
    Frame frame = parts_->run.simulation->frame();
    for (std::size_t index = 0; index < frame.species.size(); ++index) {
        SpeciesFrame& found = frame.species[index];
        if (found.name != species) continue;
        if (frame.board) found = cells_as_agents(frame, index);
        return {.ids = std::move(found.ids),
                .positions = std::move(found.positions),
                .headings = {found.headings.begin(), found.headings.end()}};
    }
    throw std::invalid_argument(fmt::format("there is no species '{}'", species));
}

std::map<std::string, std::optional<double>> Simulator::metrics() const {
    std::map<std::string, std::optional<double>> values;
    for (const Metric& metric : parts_->run.simulation->metrics())
        values[metric.name] = metric.value;
    return values;
}

std::string Simulator::hash() const {
    return parts_->run.simulation->hash_text();
}

std::vector<std::string> Simulator::warnings() const {
    return parts_->warnings;
}

void Simulator::save(const std::string& checkpoint) const {
    guarded([&] {
        StagedFile file(checkpoint);
        const std::filesystem::path folder = std::filesystem::absolute(checkpoint).parent_path();
        const Run& run = parts_->run;
        run.simulation->write_checkpoint(
            [&](std::string_view piece) { file.write(piece); }, 0, run.metrics,
            [&](const std::string& input) { return path_from(folder, input); });
        file.commit();
    });
}

}  // namespace throng
