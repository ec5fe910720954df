#include "throng/agents/scripts/patches.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/agents/scripts/running.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/space/outlines.h"

namespace throng {
namespace {

constexpr std::size_t cells_a_task = 16384;

double center_of(const World& world, const Patch& patch, std::size_t cell, int axis) {
    const std::size_t along = axis == 0 ? cell % patch.cells[0] : cell / patch.cells[0];
    return (static_cast<double>(along) + 0.5) * world.size[axis] / patch.cells[axis];
}

/// Calls `visit(cell, column, row)` with the cell of another grid that holds each cell's center.
template <class Visit>
void for_each_center(const Patch& patch, const std::array<Word, 2>& other, const Visit& visit) {
    const auto within = [&](std::size_t along, int axis) {
        return (2 * along + 1) * other[axis] / (2 * std::size_t{patch.cells[axis]});
    };
    for (std::size_t y = 0; y < patch.cells[1]; ++y)
        for (std::size_t x = 0; x < patch.cells[0]; ++x)
            visit(y * patch.cells[0] + x, within(x, 0), within(y, 1));
}

Word* cell_column(const Model& model, State& state, std::size_t index, const std::string& name) {
    const Patch& patch = model.patches[index];
    PatchState& own = state.patches[index];
    if (name == "result") return own.next.data();
    std::size_t other = 0;
    while (other < model.patches.size() && name != model.patches[other].name + ".here") ++other;
    if (other < model.patches.size() && model.patches[other].cells == patch.cells)
        return state.patches[other].values.data();
    const auto made = own.script_columns.try_emplace(name, *state.device, patch.cell_count());
    Column& column = made.first->second;
    if (other < model.patches.size()) {
        const std::array<Word, 2>& cells = model.patches[other].cells;
        for_each_center(patch, cells, [&](std::size_t cell, std::size_t x, std::size_t y) {
            column[cell] = state.patches[other].values[y * cells[0] + x];
        });
    } else if (made.second) {
        for (std::size_t cell = 0; cell < column.size(); ++cell)
            column[cell] =
                bits_of(static_cast<float>(center_of(model.world, patch, cell, name.back() - 'x')));
    }
    return column.data();
}

/// Writes the patch's `next`, in which a cell that fails keeps its value. Returns what went wrong.
std::string compute_cells(const Model& model, const Environment& environment, State& state,
                          std::size_t index, const Script& script) {
    const Patch& patch = model.patches[index];
    PatchState& own = state.patches[index];
    std::copy_n(own.values.data(), patch.cell_count(), own.next.data());
    ScriptJob& job = own.job;
    job.program = &script.program;
    job.agent_count = static_cast<Word>(patch.cell_count());
    job.random_key = {model.seed, static_cast<Word>(state.step)};
    job.effects = state.effects.get();
    job.obstacles = &environment.obstacles();
    job.inputs.assign(1, static_cast<float>(state.step));
    job.columns.clear();
    for (const std::string& name : script.program.columns)
        job.columns.push_back(cell_column(model, state, index, name));
    job.effects->fault.reset();
    run_script(*state.device, job);
    const std::optional<Incident>& fault = job.effects->fault.first();
    if (!fault) return "";
    const script::Site& site = script.program.sites[fault->site];
    return script.remark(site.location,
                         fmt::format("at step {}, in the cell at ({:.6g}, {:.6g}): {}", state.step,
                                     center_of(model.world, patch, fault->id, 0),
                                     center_of(model.world, patch, fault->id, 1),
                                     describe_fault(site, fault->value)));
}

/// Calls `visit(species, slot, cell, amount)` for each agent that does so to the patch, in storage
/// order, which is the same on every machine.
template <class Visit>
void for_each_use(const Model& model, State& state, const Patch& patch, const char* action,
                  const Visit& visit) {
    const std::string name = patch.name + action;
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        if (!model.species[species].runs_scripts() ||
            state.populations[species].agents.count() == 0 ||
            !has_word(model.species[species].written_columns, name))
            continue;
        const Column& amounts = state.populations[species].script_columns.at(name);
        const Column& cells = state.populations[species].script_columns.at(patch.name + ".cell");
        for (Word slot = 0; slot < amounts.size(); ++slot)
            if (amounts[slot] != 0)
                visit(species, slot, static_cast<Word>(float_of(cells[slot])),
                      float_of(amounts[slot]));
    }
}

void take_and_add(const Model& model, State& state, const Patch& patch, PatchState& own) {
    std::array<Word*, Model::max_species> taken{};
    for (std::size_t species = 0; species < model.species.size(); ++species) {
        const Ref<StateVariable> variable =
            model.species[species].state.find(patch.name + ".taken");
        if (!variable.exists()) continue;
        Column& column = state.populations[species].agents.columns[model.column_of(variable)];
        taken[species] = column.data();
        std::fill_n(column.data(), column.size(), 0);
    }
    const auto sum_up = [&](std::size_t, Word, Word cell, float amount) {
        own.amounts.resize(patch.cell_count());
        own.amounts[cell] += amount;
    };
    const auto held_in = [&](Word cell) { return std::max<double>(float_of(own.values[cell]), 0); };
    const auto change_by = [&](Word cell, double amount) {
        own.values[cell] = bits_of(static_cast<float>(float_of(own.values[cell]) + amount));
        own.amounts[cell] = 0;
    };
    for_each_use(model, state, patch, ".take", sum_up);
    for_each_use(model, state, patch, ".take",
                 [&](std::size_t species, Word slot, Word cell, float amount) {
                     const double share = std::min(1.0, held_in(cell) / own.amounts[cell]);
                     if (taken[species])
                         taken[species][slot] = bits_of(static_cast<float>(amount * share));
                 });
    for_each_use(model, state, patch, ".take", [&](std::size_t, Word, Word cell, float) {
        change_by(cell, -std::min(held_in(cell), own.amounts[cell]));
    });
    for_each_use(model, state, patch, ".add", sum_up);
    for_each_use(model, state, patch, ".add",
                 [&](std::size_t, Word, Word cell, float) { change_by(cell, own.amounts[cell]); });
}

/// Two open cells exchange an eighth of the share each. `open` is empty if all are.
void diffuse_row(const Patch& patch, bool wraps, const std::vector<float>& open, PatchState& own,
                 std::size_t y) {
    const std::size_t width = patch.cells[0];
    const std::size_t height = patch.cells[1];
    // The rows below, here and above, each with a cell beyond either end.
    thread_local std::vector<float> values;
    thread_local std::vector<float> weights;
    values.assign(3 * (width + 2), 0);
    weights.assign(3 * (width + 2), 0);
    for (std::size_t row = 0; row < 3; ++row) {
        if (!wraps && (y + row == 0 || y + row > height)) continue;
        const std::size_t from = (y + row + height - 1) % height * width;
        float* const value = &values[row * (width + 2)];
        float* const weight = &weights[row * (width + 2)];
        std::memcpy(value + 1, &own.values[from], width * sizeof(float));
        if (open.empty()) {
            std::fill_n(weight + 1, width, 1);
        } else {
            std::copy_n(&open[from], width, weight + 1);
        }
        if (!wraps) continue;
        for (float* const line : {value, weight}) {
            line[0] = line[width];
            line[width + 1] = line[1];
        }
    }
    constexpr float scale = 32;  // exact, and the sum of eight differences then cannot overflow
    const float share = patch.diffuse / 8 * scale;
    const float* const value = values.data();
    const float* const weight = weights.data();
    Word* const next = &own.next[y * width];
    const std::size_t line = width + 2;
    for (std::size_t x = 0; x < width; ++x) {
        const float here = value[line + x + 1];
        const auto from = [&](std::size_t at) {
            return weight[at + x] * (value[at + x] / scale - here / scale);
        };
        const float inflow = ((from(0) + from(2 * line + 2)) + (from(2) + from(2 * line))) +
                             ((from(1) + from(2 * line + 1)) + (from(line) + from(line + 2)));
        const float after = here + weight[line + x + 1] * share * inflow;
        next[x] = bits_of(std::abs(after) < 1e-30F ? 0 : after);  // subnormal numbers are slow
    }
}

void fill_regions(const Engine& engine, const Patch& patch, Column& values) {
    const World& world = engine.model.world;
    const std::string table = "patches." + patch.name;
    const Word inside =
        bits_of(static_cast<float>(engine.settings.get(table + ".inside").number()));
    for (std::size_t index = 0; index < patch.regions.size(); ++index) {
        const Polygon& region = patch.regions[index];
        const auto [lowest, highest] =
            std::minmax_element(region.begin(), region.end(),
                                [](const Point& a, const Point& b) { return a[1] < b[1]; });
        bool holds_any = false;
        for (std::size_t row = 0; row < patch.cell_count(); row += patch.cells[0]) {
            const double y = center_of(world, patch, row, 1);
            if (y < (*lowest)[1] || y > (*highest)[1]) continue;
            for (std::size_t cell = row; cell < row + patch.cells[0]; ++cell) {
                if (!encloses(region, {center_of(world, patch, cell, 0), y, 0})) continue;
                values[cell] = inside;
                holds_any = true;
            }
        }
        if (!holds_any)
            engine.settings.refuse(
                table + ".regions",
                fmt::format("region {} holds the center of no cell; move or widen "
                            "it, or give a smaller cell",
                            index + 1));
    }
}

void check_shares(const Settings& settings, const Model& model, const State& state) {
    for (const Species& species : model.species) {
        for (const Rule& rule : species.rules) {
            if (!rule.patch) continue;
            const Patch& patch = model.patches[*rule.patch];
            const Column& values = state.patches[*rule.patch].values;
            for (std::size_t cell = 0; cell < values.size(); ++cell) {
                if (float_of(values[cell]) >= 0 && float_of(values[cell]) <= 1) continue;
                settings.refuse(
                    "patches." + patch.name,
                    fmt::format("{} needs it from 0 to 1, and it is {:.6g} at [{:.6g}, {:.6g}]",
                                rule.table, float_of(values[cell]),
                                center_of(model.world, patch, cell, 0),
                                center_of(model.world, patch, cell, 1)));
            }
        }
    }
}

void start_patch(Engine& engine, Inputs& inputs, std::size_t index) {
    const Patch& patch = engine.model.patches[index];
    PatchState& own = engine.state.patches[index];
    own.sum.reset();
    const std::string path = "patches." + patch.name + ".start";
    const Value& start = engine.settings.get(path);
    if (patch.start) {
        const std::string failure =
            compute_cells(engine.model, engine.environment, engine.state, index, *patch.start);
        if (!failure.empty()) throw InputError(failure);
        own.values.swap(own.next);
    } else if (start.is_text()) {
        const Raster raster = inputs.raster(start.text(), CellUnit::none);
        for_each_center(patch, {raster.width, raster.height},
                        [&](std::size_t cell, std::size_t x, std::size_t y) {
                            const float value =
                                raster.values[(raster.height - 1 - y) * raster.width + x];
                            own.values[cell] = bits_of(std::isfinite(value) ? value : 0);
                        });
    } else if (start.is_table()) {
        const Distribution distribution(engine.settings, path);
        const RandomKey key{engine.model.seed, static_cast<Word>(hash_text(patch.name))};
        for (Word cell = 0; cell < patch.cell_count(); ++cell) {
            const double share = fraction_of(draw_words(key, Purpose::first_cell_value, cell)[0]);
            own.values[cell] = bits_of(static_cast<float>(distribution.quantile(share)));
        }
    } else {
        std::fill_n(own.values.data(), patch.cell_count(),
                    bits_of(static_cast<float>(start.number())));
    }
    fill_regions(engine, patch, own.values);
}

}  // namespace

void start_patches(Engine& engine, Inputs& inputs) {
    engine.state.make_patches(engine.model);
    for (std::size_t index = 0; index < engine.model.patches.size(); ++index)
        start_patch(engine, inputs, index);
    check_shares(engine.settings, engine.model, engine.state);
}

void settle_patches(const Model& model, const Environment& environment, State& state) {
    for (std::size_t index = 0; index < model.patches.size(); ++index) {
        const Patch& patch = model.patches[index];
        PatchState& own = state.patches[index];
        if (patch.is_exchanged || patch.diffuse != 0 || patch.update) own.sum.reset();
        if (patch.is_exchanged) take_and_add(model, state, patch, own);
        if (patch.diffuse == 0) continue;
        const std::size_t rows_a_task = cells_a_task / patch.cells[0] + 1;
        state.device->workers().for_ranges(
            patch.cells[1], rows_a_task, [&](std::size_t begin, std::size_t end) {
                for (std::size_t y = begin; y < end; ++y)
                    diffuse_row(patch, model.world.wraps, environment.open_cells_of(index), own, y);
            });
        own.values.swap(own.next);
    }
    // Each update reads the others' patches as they were before theirs.
    std::string& failure = state.effects->failure;
    for (std::size_t index = 0; index < model.patches.size(); ++index) {
        const std::optional<Script>& update = model.patches[index].update;
        if (!update) continue;
        std::string problem = compute_cells(model, environment, state, index, *update);
        if (failure.empty()) failure = std::move(problem);
    }
    for (std::size_t index = 0; index < model.patches.size(); ++index)
        if (model.patches[index].update)
            state.patches[index].values.swap(state.patches[index].next);
}

Raster raster_of(const Patch& patch, const PatchState& state) {
    const auto [width, height] = patch.cells;
    Raster raster{width, height, std::vector<float>(patch.cell_count())};
    for (std::size_t y = 0; y < height; ++y)
        std::memcpy(&raster.values[(height - 1 - y) * width], &state.values[y * width],
                    width * sizeof(float));
    return raster;
}

std::vector<float> open_cells(const Obstacles& obstacles, const Patch& patch) {
    const World& world = obstacles.surfaces().world;
    if (obstacles.shape_count() == 0 && !world.round) return {};
    std::vector<float> open(patch.cell_count());
    for (std::size_t cell = 0; cell < open.size(); ++cell) {
        const Point center{center_of(world, patch, cell, 0), center_of(world, patch, cell, 1), 0};
        open[cell] = obstacles.is_free(world.place(center)) ? 1 : 0;
    }
    return open;
}

}  // namespace throng
