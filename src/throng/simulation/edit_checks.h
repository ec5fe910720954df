#pragma once

#include <set>
#include <string>
#include <string_view>

#include "throng/params/settings.h"
#include "throng/simulation/edit.h"

// What every model asks of an edit. Each function throws InputError.

namespace throng {

/// Whether an edit of this path changes the start, and not the course.
bool is_label_path(std::string_view path);

void check_step(const Edit& edit, std::int64_t steps_taken);

/// That the corners are in order, and inside a world of this size.
void check_region(const Region& region, const Point& size, int dimensions);
void check_scatter(const ScatterAgents& edit, const Point& size, int dimensions);

/// For a model that runs no scripts: refuses a change of state or of a patch.
void check_needs_no_state(const Change& change, std::string_view model);

struct EditedSettings {
    Settings settings;
    /// Those that the edit names, those that take them through `like`, and all that change.
    std::set<std::string> paths;
};

/// Refuses a new species, and any change of a parameter that is not live.
EditedSettings edited(const Settings& before, const SetParameters& edit, std::int64_t step);

}  // namespace throng
