#include "throng/simulation/edit_checks.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/error.h"

namespace throng {
namespace {

Value as_value(const Point& point, int dimensions) {
    return Value::List(point.begin(), point.begin() + dimensions);
}

}  // namespace

bool is_label_path(std::string_view path) {
    return path == "steps" || path == "title" || path == "about";
}

void check_step(const Edit& edit, std::int64_t steps_taken) {
    if (edit.step == steps_taken) return;
    throw InputError(
        fmt::format("an edit for step {} cannot act at step {}", edit.step, steps_taken));
}

void check_region(const Region& region, const Point& size, int dimensions) {
    const std::string shown =
        to_toml(Value::List{as_value(region.low, dimensions), as_value(region.high, dimensions)});
    for (int axis = 0; axis < dimensions; ++axis) {
        if (region.low[axis] > region.high[axis])
            throw InputError("the lower corner must come first, unlike in " + shown);
        if (region.low[axis] >= 0 && region.high[axis] <= size[axis]) continue;
        throw InputError(fmt::format("{} reaches outside the world, whose size is {}", shown,
                                     to_toml(as_value(size, dimensions))));
    }
}

void check_scatter(const ScatterAgents& edit, const Point& size, int dimensions) {
    if (edit.region) check_region(*edit.region, size, dimensions);
    if (edit.heading && !(std::abs(*edit.heading) <= 360))
        throw InputError(fmt::format("expected a heading from -360 to 360, not {}", *edit.heading));
}

void check_needs_no_state(const Change& change, std::string_view model) {
    if (std::holds_alternative<SetPatch>(change))
        throw InputError(fmt::format(R"(the model "{}" has no patches; "agents" has)", model));
    const auto* added = std::get_if<AddAgents>(&change);
    if (std::holds_alternative<AssignValues>(change) || (added && !added->values.empty()))
        throw InputError(fmt::format(
            R"(in the model "{}" an agent has no values to set; in "agents" it has)", model));
}

EditedSettings edited(const Settings& before, const SetParameters& edit, std::int64_t step) {
    EditedSettings after{before};
    Settings& settings = after.settings;
    for (const auto& [path, value] : edit.values) {
        settings.set(path, value, fmt::format("the edit at step {}", step));
        if (settings.used_at("species").tables_in("species") !=
            before.used_at("species").tables_in("species"))
            settings.refuse(path, "a new species needs a restart");
        after.paths.insert(path);
    }
    settings.check_complete();
    // Events that are shared differ at most in what their `set` tables come to.
    const bool share_events =
        settings.has_table("events") && &settings.used_at("events") == &before.used_at("events");
    for (const std::string& path :
         share_events ? settings.without_events().changes_from(before.without_events())
                      : settings.changes_from(before)) {
        if (!settings.find(path)->live)
            settings.refuse(path, "this cannot change during a run; it needs a restart");
        after.paths.insert(path);
    }
    for (const auto& [path, entry] : settings.used_at("species").values) {
        if (entry.lender.empty()) continue;
        const std::string key = path.substr(species_table(path).size());
        if (after.paths.contains("species." + entry.lender + key)) after.paths.insert(path);
    }
    return after;
}

}  // namespace throng
