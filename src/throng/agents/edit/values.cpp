// The edits of what scripts work on: the values of single agents, and patches.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "throng/agents/edit/edits.h"
#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

/// A column of a species that an edit may write.
class EditedColumn {
public:
    EditedColumn(const Engine& engine, std::size_t species, const std::string& name)
        : settings_(engine.settings), species_(engine.model.species[species]), name_(name) {
        std::vector<std::string> names;
        for (const StateVariable& variable : species_.state.variables) {
            if (variable.shown != StateVariable::Shown::everywhere) continue;
            names.push_back(variable.name);
            if (variable.name != name) continue;
            index_ = engine.model.column_of(species_.state.find(name));
            range_ = variable.range;
        }
        for (std::size_t i = 0; i < species_.variations.size(); ++i) {
            names.push_back(species_.variations[i].key());
            if (names.back() != name) continue;
            index_ = engine.model.variation_column(species, i);
            variation_ = &species_.variations[i];
            range_ = parameter_range();
        }
        if (!has_word(names, name)) refuse_name(names);
    }

    std::size_t index() const { return index_; }

    /// Throws InputError.
    void check(float value, Word id) const {
        std::string wanted;
        if (!std::isfinite(value)) {
            wanted = "a number that is finite in 32 bits";
        } else if (value < range_.low || value > range_.high) {
            wanted = fmt::format("{:g} to {:g}", range_.low, range_.high);
        } else if (variation_ && !variation_->allows(value)) {
            // Searches and kernels are planned for the values that the scenario can give.
            wanted = fmt::format("a value within those of {} = {}", species_.path(name_),
                                 to_toml(settings_.get(species_.path(name_))));
        }
        if (wanted.empty()) return;
        throw InputError(fmt::format("{} of {} {}: expected {}, not {}", name_, species_.name, id,
                                     wanted, value));
    }

private:
    /// What a script may store there. It is no limit without a script.
    Range parameter_range() const {
        if (species_.scripts.empty()) return {};
        const auto& own = species_.scripts.front().context->own;
        auto declared = own.find(name_);
        if (declared == own.end()) declared = own.find(parent_path(name_));  // of a mood
        if (declared == own.end() || !declared->second.is_settable) return {};
        return {declared->second.low, declared->second.high};
    }

    [[noreturn]] void refuse_name(const std::vector<std::string>& names) const {
        const std::string path = species_.path(name_);
        if (settings_.find(path) && settings_.get(path).is_number()) {
            throw InputError(fmt::format(
                "{} is the same for every {}; set it for all, or let it differ by agent: by a "
                "range, as {{ low = A, high = B }}, or by a script that sets it",
                name_, species_.name));
        }
        throw InputError(
            fmt::format("{} has no state or value by agent '{}'; {}", species_.name, name_,
                        names.empty() ? fmt::format("declare one in [{}]", species_.path("state"))
                                      : suggest(name_, names)));
    }

    const Settings& settings_;
    const Species& species_;
    const std::string& name_;
    std::size_t index_ = 0;
    Range range_;
    const Variation* variation_ = nullptr;
};

bool is_first_speed(const Species& species, const std::string& name) {
    const bool is_bold = species.morale && species.morale->starts_bold != 0;
    return species.motion.is_free == 0 &&
           (name == "speed" || name == (is_bold ? "speed.bold" : "speed.timid"));
}

}  // namespace

void put_values(const Engine& engine, std::size_t species, const AgentValues& values,
                const std::vector<Word>& slots, bool are_new, SortedPoints& agents) {
    const AgentColumns& columns = engine.model.columns;
    for (const auto& [name, numbers] : values) {
        const EditedColumn column(engine, species, name);
        if (numbers.size() != slots.size())
            throw InputError(fmt::format("{}: {} values for {} agents; give one each", name,
                                         numbers.size(), slots.size()));
        const bool is_last_speed = are_new && is_first_speed(engine.model.species[species], name);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            column.check(numbers[i], agents.columns[columns.id][slots[i]]);
            agents.columns[column.index()][slots[i]] = bits_of(numbers[i]);
            if (is_last_speed) agents.columns[columns.last_speed][slots[i]] = bits_of(numbers[i]);
        }
    }
}

std::size_t check_patch(const Model& model, const SetPatch& edit) {
    std::vector<std::string> names;
    names.reserve(model.patches.size());
    for (const Patch& patch : model.patches) names.push_back(patch.name);
    const std::size_t index = std::find(names.begin(), names.end(), edit.name) - names.begin();
    if (index == names.size()) {
        throw InputError(
            fmt::format("there is no patch '{}'; {}", edit.name,
                        names.empty() ? "this scenario has none" : suggest(edit.name, names)));
    }
    const Patch& patch = model.patches[index];
    const Raster& cells = edit.cells;
    if (cells.width != patch.cells[0] || cells.height != patch.cells[1] ||
        cells.values.size() != patch.cell_count()) {
        throw InputError(fmt::format("{}: expected {} rows of {} cells, not {} of {}", patch.name,
                                     patch.cells[1], patch.cells[0], cells.height, cells.width));
    }
    for (std::size_t cell = 0; cell < cells.values.size(); ++cell) {
        if (std::isfinite(cells.values[cell])) continue;
        throw InputError(fmt::format(
            "{}: row {}, column {}, counted from 0: expected a number that is finite in 32 bits, "
            "not {}",
            patch.name, cell / cells.width, cell % cells.width, cells.values[cell]));
    }
    return index;
}

void set_patch(Engine& engine, const SetPatch& edit) {
    PatchState& patch = engine.state.patches[check_patch(engine.model, edit)];
    patch.sum.reset();
    Column& values = patch.values;
    const std::size_t width = edit.cells.width;
    const std::size_t height = edit.cells.height;
    for (std::size_t y = 0; y < height; ++y)
        std::memcpy(&values[y * width], &edit.cells.values[(height - 1 - y) * width],
                    width * sizeof(float));
    engine.state.is_previewed = false;
}

}  // namespace throng
