#include "throng/agents/engine.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "throng/agents/scripts/reading.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/space/sorter.h"

namespace throng {

double bytes_an_agent(const Model& model, std::size_t species) {
    const std::size_t axes = model.world.dimensions;
    constexpr std::size_t sorting = 4;  // a key, an order and up to two cells
    std::size_t words = model.species[species].column_count + axes + sorting + 1;
    for (const SnapshotPlan& plan : model.snapshots)
        if (includes(plan.members, species)) words += 3 * axes + 4 + sorting;
    if (model.species[species].is_loosely_sorted) words += model.species[species].column_count;
    if (model.species[species].is_carried) words += axes;
    if (model.species[species].morale) ++words;
    if (model.has_bodies) words += axes;
    // A shot in the log, in its sorted copy and in a frame.
    if (model.has_casualties) words += (2 * sizeof(ShotLog::Entry) + sizeof(Shot)) / sizeof(Word);
    words += model.species[species].state.scratch_count + model.accumulators.all.size();
    words += model.species[species].variations.size();
    words += model.sensed.size() + model.changed_state.size() * sizeof(ExactSum) / sizeof(Word);
    if (model.counts_catches) words += sizeof(Catches::Claim) / sizeof(Word) + 1;
    // Its columns that last a step, its values in a frame, and its rows as a child.
    for (const Script& script : model.species[species].scripts)
        words += script.program.columns.size();
    if (model.species[species].born.exists()) words += 3 * model.species[species].column_count;
    if (model.grid && model.grid->is_stale()) words += 2 * FieldShot::columns;
    const std::size_t frame = 2 * sizeof(Word) + axes * (sizeof(double) + sizeof(float));
    return static_cast<double>(words * sizeof(Word) + frame);
}

double bytes_beside_agents(const Model& model) {
    double bytes = model.grid ? model.grid->bytes : 0;
    for (const Patch& patch : model.patches) {
        // Two copies, the agents' sums, the walls, a picture or a checkpoint, and its update's
        // columns.
        const std::size_t words = 7 + (patch.update ? patch.update->program.columns.size() : 2);
        bytes += static_cast<double>(patch.cell_count() * words * sizeof(Word));
    }
    return bytes;
}

namespace {

/// The bytes that the fields and patches leave for the agents. Throws InputError if they leave
/// none.
double room_beside_grid(const Settings& settings, const Model& model,
                        const ExecutionOptions& execution) {
    const auto allowed = static_cast<double>(execution.memory_bytes);
    const double needed = bytes_beside_agents(model);
    if (!model.patches.empty() && needed > allowed) {
        settings.refuse("patches." + model.patches.front().name + ".cell",
                        fmt::format("the patches need about {} of memory, and this process may use "
                                    "{}; give larger cells",
                                    format_bytes(needed), format_bytes(allowed)));
    }
    if (!model.grid) return allowed - needed;
    const char* advice = "give a larger cell, or method = \"pairs\"";
    if (model.grid->bytes > allowed) {
        settings.refuse(
            "fields.cell",
            fmt::format("the grid needs about {} of memory, and this process may use "
                        "{}; {}",
                        format_bytes(model.grid->bytes), format_bytes(allowed), advice));
    }
    try {
        FieldSet::check_size(model.grid->plan.lattice);
    } catch (const InputError& error) {
        settings.refuse("fields.cell", error.what());
    }
    return allowed - needed;
}

std::unique_ptr<Device> gpu_for(const Settings& settings, const ExecutionOptions& execution,
                                const RuleCatalog& rules) {
    check_device(settings, execution, rules);
    return open_gpu(execution);
}

}  // namespace

Engine::Engine(Settings given, EnvironmentFiles given_files, const ExecutionOptions& wanted,
               const RuleCatalog& rules)
    : execution(resolved(wanted)),
      host(std::make_unique<Device>(execution)),
      gpu(gpu_for(given, execution, rules)),
      settings(std::move(given)),
      files(std::move(given_files)),
      model(settings, files, rules),
      environment(*host, device(), settings, model, files, execution),
      state(device(), model) {}

OnHost Engine::sorted_agents(std::size_t species, std::optional<std::size_t> needed) const {
    if (!model.species[species].is_loosely_sorted) return agents(species);
    const OnHost own = agents(species);
    return OnHost(sorted_copy(*host, model.world, model.species[species].row_height, *own,
                              model.columns.id, needed.value_or(own->columns.size())));
}

void check_device(const Settings& settings, const ExecutionOptions& execution,
                  const RuleCatalog& rules) {
    if (execution.device == "cpu") return;
    if (const std::string path =
            settings.has_table("metrics") ? "metrics" : first_script_path(settings);
        !path.empty())
        settings.refuse(path, "scripts do not run on a GPU; use the device 'cpu'");
    for (const std::string& name : settings.names("species")) {
        for (const char* key : {"radius", "hits_to_kill", "morale.losses", "morale.suppression"})
            if (const std::string path = "species." + name + "." + key;
                settings.is_set(path) && settings.get(path) != settings.find(path)->default_value)
                settings.refuse(path, "this does not run on a GPU; use the device 'cpu'");
    }
    for (const RuleType& rule : rules) {
        if (rule.runs_on_gpu) continue;
        for (const std::string& name : settings.names("species"))
            if (const std::string table = "species." + name + "." + rule.name();
                settings.has_table(table))
                settings.refuse(table, "this rule does not run on a GPU; use the device 'cpu'");
    }
}

void check_room(const Settings& settings, const Model& model, const ExecutionOptions& execution,
                const std::vector<double>& counts) {
    const double allowed = room_beside_grid(settings, model, execution);
    double bytes = 0;
    for (std::size_t index = 0; index < counts.size(); ++index)
        bytes += counts[index] * bytes_an_agent(model, index);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    const auto largest = std::max_element(counts.begin(), counts.end()) - counts.begin();
    const std::string path = model.species[largest].path("count");
    if (bytes > allowed) {
        settings.refuse(
            path, fmt::format("{:.0f} agents need about {} of memory, and this process may "
                              "use {}; about {:.0f} would fit",
                              total, format_bytes(bytes), format_bytes(allowed),
                              std::min(Model::max_agents, std::floor(total * (allowed / bytes)))));
    }
    if (total > Model::max_agents)
        settings.refuse(path, fmt::format("{:.0f} agents are too many; the most is {:.0f}", total,
                                          Model::max_agents));
}

std::vector<Word> slots_by_id(const SortedPoints& agents, Word id_limit) {
    const Column& ids = agents.columns[AgentColumns(agents.dimensions).id];
    const Word count = agents.count();
    std::vector<Word> slots;
    if (id_limit / 2 <= count) {
        // Ids are dense, so a table by id sorts them in one pass.
        slots.assign(id_limit, count);
        for (Word slot = 0; slot < count; ++slot) slots[ids[slot]] = slot;
        std::erase(slots, count);
    } else {
        slots.resize(count);
        std::iota(slots.begin(), slots.end(), 0);
        std::sort(slots.begin(), slots.end(), [&](Word a, Word b) { return ids[a] < ids[b]; });
    }
    return slots;
}

}  // namespace throng
