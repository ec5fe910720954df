#include "throng/agents/views/script_trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/text.h"

namespace throng {

ScriptTrace::ScriptTrace(const Model& model, const Script& script)
    : model_(model), told_{script.name} {
    try {
        program_ = script::compile_script(*script.syntax, *script.context, true);
    } catch (const script::Mistake&) {
        program_ = script.program;  // it is near the limits, and telling would pass them
    }
    for (std::string& text : split(script.entry.value.text(), '\n'))
        told_.lines.push_back({std::move(text)});
    if (!told_.lines.empty() && told_.lines.back().text.empty()) told_.lines.pop_back();
}

void ScriptTrace::note(Word site, const std::array<Word, 3>& values) {
    const script::Site& where = program_.sites[site];
    const auto number = [&](int part) {
        const float value = float_of(values[part]) + 0.0F;
        return std::isnan(value) ? "no number" : fmt::format("{:.4g}", value);
    };
    std::string& told = told_.lines.at(where.location.line - 1).value;
    if (where.what == "number") {
        told = number(0);
    } else if (where.what == "truth") {
        told = values[0] != 0 ? "True" : "False";
    } else if (where.what == "vector") {
        told = fmt::format("({}, {}{})", number(0), number(1),
                           model_.world.dimensions == 3 ? ", " + number(2) : "");
    } else if (where.what == "agent") {
        told = values[0] == 0 ? "None"
                              : fmt::format("{} {}", model_.species.at(values[1]).name, values[2]);
    } else if (where.what == "set") {
        told =
            fmt::format("{:.0f} agent{}", float_of(values[0]), float_of(values[0]) == 1 ? "" : "s");
    } else {
        told = where.what == "none" ? "None" : "done";
    }
}

std::vector<Explanation::Zone> ScriptTrace::zones() const {
    std::vector<Explanation::Zone> zones;
    for (const script::Search& search : program_.searches)
        if (std::isfinite(search.range) && search.range > 0)
            zones.push_back({"within", search.range, search.field_of_view});
    std::stable_sort(zones.begin(), zones.end(),
                     [](const auto& a, const auto& b) { return a.radius < b.radius; });
    return zones;
}

}  // namespace throng
