#include "throng/studio/revision.h"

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

void require_tables_of(const Settings& some, const Settings& others, const char* change) {
    for (const auto& table : some.given().tables)
        if (!others.given().tables.contains(table.first))
            throw InputError("[" + table.first + "] cannot be " + change + " during a run");
}

}  // namespace

Recipe with_kept_values(Recipe revised, const Recipe& present, std::vector<std::string>& notes) {
    for (const auto& [path, value] : differences(present.original, present.settings))
        if (value_in_text(present.original, path) == value_in_text(revised.original, path))
            assign(revised.settings, path, value, notes);
    return revised;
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
