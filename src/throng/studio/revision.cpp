#include "throng/studio/revision.h"

#include <algorithm>
#include <utility>

#include "throng/scenario/text/paths.h"
#include "throng/studio/protocol/failure.h"

namespace throng::studio {
namespace {

/// A formula may have no value until the values on top mend it, and a rule may be gone.
Value value_in_text(const Settings& original, const std::string& path) {
    try {
        return original.get(path);
    } catch (const InputError&) {
        return {};
    }
}

/// Whether the new text has taken away a table around the path, as that of its species.
bool has_lost_its_table(const Settings& before, const Settings& after, std::string path) {
    for (; !path.empty(); path = parent_path(path))
        if (before.has_table(path) && !after.has_table(path)) return true;
    return false;
}

Value::List items_given(const Settings& settings, const std::string& path) {
    const auto given = settings.given().values.find(path);
    return given == settings.given().values.end() ? Value::List{} : given->second.value.list();
}

/// The new text's list, with what was drawn on top of the old one and without what was erased.
Value::List merged_obstacles(const Recipe& present, const Settings& revised,
                             const std::string& path) {
    const auto has = [](const Value::List& items, const Value& item) {
        return std::find(items.begin(), items.end(), item) != items.end();
    };
    const Value::List written = items_given(present.original, path);
    const Value::List shown = items_given(present.settings, path);
    Value::List merged = items_given(revised, path);
    std::erase_if(merged, [&](const Value& one) { return has(written, one) && !has(shown, one); });
    for (const Value& one : shown)
        if (!has(written, one) && !has(merged, one)) merged.push_back(one);
    return merged;
}

std::string left_out(const std::string& path) {
    return "Your value of " + path + " is left out, since it does not fit this text.";
}

void require_tables_of(const Settings& some, const Settings& others, const char* change) {
    for (const auto& table : some.given().tables)
        if (!others.given().tables.contains(table.first))
            throw InputError("[" + table.first + "] cannot be " + change + " during a run");
}

}  // namespace

Recipe with_kept_values(Recipe revised, const Recipe& present, std::vector<std::string>& notes) {
    const Settings& text = revised.original;
    if (text.get("model") != present.original.get("model")) return revised;
    for (const auto& [path, value] : differences(present.original, present.settings)) {
        try {
            if (path == "obstacles.discs" || path == "obstacles.polygons") {
                assign(revised.settings, path, merged_obstacles(present, text, path), notes);
            } else if (!has_lost_its_table(present.original, text, path) &&
                       value_in_text(present.original, path) == value_in_text(text, path)) {
                assign(revised.settings, path, value, notes);
            }
        } catch (const InputError&) {
            notes.push_back(left_out(path));
        }
    }
    return revised;
}

Recipe without_unfit_values(Recipe recipe, const std::function<void(const Settings&)>& start,
                            std::vector<std::string>& notes) {
    const std::vector<SetParameter> values = differences(recipe.original, recipe.settings);
    try {
        start(recipe.settings);
        return recipe;
    } catch (const InputError&) {
        if (values.empty()) throw;
    }
    start(recipe.settings = recipe.original);
    for (const auto& [path, value] : values) {
        try {
            Settings more = recipe.settings;
            assign(more, path, value, notes);
            start(more);
            recipe.settings = std::move(more);
        } catch (const InputError&) {
            notes.push_back(left_out(path));
        }
    }
    return recipe;
}

SetParameters live_difference(const Settings& present, const Settings& wanted) {
    require_tables_of(present, wanted, "removed");
    SetParameters edit;
    Settings reached = present;
    for (const auto& [path, value] : differences(present, wanted)) {
        if (wanted.has_table(path) || present.find(path) == nullptr) continue;
        if (parent_path(path) == "vars" && !(present.is_set(path) && wanted.is_set(path)))
            throw InputError(path + " cannot be added or removed during a run");
        for (SetParameter& one : live_assignments(present, path, value)) {
            reached.set(one.path, one.value, page_origin);
            edit.values.push_back(std::move(one));
        }
    }
    require_tables_of(wanted, reached, "added");
    if (const std::vector<SetParameter> left = differences(reached, wanted); !left.empty())
        throw InputError(left.front().path + " cannot change during a run");
    return edit;
}

}  // namespace throng::studio
