#include "throng/scenario/text/overrides.h"

namespace throng {

void apply_live(Simulation& simulation, const Settings& wanted,
                const std::vector<std::string>& paths) {
    SetParameters edit;
    for (const std::string& path : paths) {
        const auto given = wanted.given().values.find(path);
        const Value& value =
            given == wanted.given().values.end() ? wanted.get(path) : given->second.value;
        if (!wanted.find(path)->live && value != simulation.settings().get(path))
            wanted.refuse(path, "this cannot change during a run; run the scenario anew");
        edit.values.push_back({path, value});
    }
    if (!edit.values.empty()) simulation.apply({simulation.steps_taken(), edit});
    for (const Settings::Table& table : wanted.tables()) {
        if (!simulation.settings().has_table(table.path))
            wanted.refuse(table.path, "a run under way cannot gain a table but by one of its keys");
    }
}

}  // namespace throng
