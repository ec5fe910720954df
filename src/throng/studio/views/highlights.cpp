#include "throng/studio/views/highlights.h"

#include <algorithm>

#include "throng/scenario/text/studio_keys.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t most_chosen_controls = 8;
constexpr std::size_t most_chosen_plots = 4;

void add_new(Names& words, const std::string& word) {
    if (std::find(words.begin(), words.end(), word) == words.end()) words.push_back(word);
}

bool is_of_scripted_rule(const Settings& settings, const std::string& table) {
    return parent_path(parent_path(table)) == "species" &&
           settings.has_table("rules." + last_key(table));
}

/// Of the plain numbers that the scenario gives: variables and the parameters of its own rules,
/// counts, and then the live ones.
Names chosen_controls(const Settings& settings) {
    Names variables;
    Names counts;
    Names others;
    for (const Settings::Table& table : settings.tables()) {
        if (table.path.empty()) continue;
        for (const auto& [path, parameter] : table.keys) {
            if (is_of_scripted_rule(settings, table.path)) {
                if (settings.get(path).is_number()) variables.push_back(path);
                continue;
            }
            const auto given = settings.given().values.find(path);
            if (given == settings.given().values.end() || !given->second.value.is_number() ||
                parameter->kind == Kind::any)
                continue;
            if (table.path == "vars") {
                variables.push_back(path);
            } else if (parameter->name == "count") {
                counts.push_back(path);
            } else if (parameter->live && parameter->name != "body_length") {
                others.push_back(path);
            }
        }
    }
    variables.insert(variables.end(), counts.begin(), counts.end());
    variables.insert(variables.end(), others.begin(), others.end());
    variables.resize(std::min(variables.size(), most_chosen_controls));
    return variables;
}

Names fitted_controls(const Settings& settings) {
    Names paths;
    for (const auto& [key, entry] : settings.given().values) {
        if (!key.starts_with("fit.")) continue;
        try {
            add_new(paths, studio_parameters(settings, key.substr(4)).front());
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a fit says what is wrong
        }
    }
    return paths;
}

/// The scenario's own metrics, and the headlines of those with morale, suppression or cells, or
/// else of the largest species.
Names chosen_plots(const std::vector<MetricInfo>& metrics, const Frame& frame) {
    Names subjects;
    for (const SpeciesFrame& species : frame.species) {
        const bool can_be_shot =
            std::any_of(species.own_values.begin(), species.own_values.end(),
                        [](const OwnValues& own) { return own.name == "suppression"; });
        if (frame.board || !species.boldness.empty() || can_be_shot)
            subjects.push_back(species.name);
    }
    const auto largest = std::max_element(
        frame.species.begin(), frame.species.end(),
        [](const SpeciesFrame& a, const SpeciesFrame& b) { return a.ids.size() < b.ids.size(); });
    if (subjects.empty() && largest != frame.species.end()) subjects.push_back(largest->name);
    Names plots;
    for (const MetricInfo& metric : metrics)
        if (plots.size() < most_chosen_plots && metric.subject.empty())
            plots.push_back(metric.name);
    for (const MetricInfo& metric : headlines_of(metrics))
        if (plots.size() < most_chosen_plots &&
            std::count(subjects.begin(), subjects.end(), metric.subject) > 0)
            plots.push_back(metric.name);
    return plots;
}

Value describe_comparison(const Settings& settings, const std::string& name,
                          const std::string& first_plot) {
    const auto get = [&](const char* key, const Value& otherwise = {}) {
        const Value& value = settings.get(join_path("studio.compare." + name, key));
        return value.is_none() ? otherwise : value;
    };
    return object({{"name", name},
                   {"title", get("title", name)},
                   {"path", get("vary")},
                   {"values", get("values")},
                   {"metric", get("metric", first_plot)},
                   {"seeds", get("seeds")},
                   {"steps", get("steps", settings.get("steps"))}});
}

}  // namespace

Highlights highlights_of(const ScenarioRun& played, const Frame& frame) {
    const Settings& settings = played.start_settings();
    Highlights highlights;
    if (const Value& controls = settings.get("studio.controls"); controls.is_none()) {
        highlights.controls = chosen_controls(settings);
    } else {
        for (const Value& typed : controls.list())
            for (const std::string& path : studio_parameters(settings, typed.text()))
                add_new(highlights.controls, path);
    }
    if (const Value& plots = settings.get("studio.plots"); !plots.is_none())
        for (const Value& name : plots.list()) add_new(highlights.plots, name.text());
    if (highlights.plots.empty()) highlights.plots = chosen_plots(played.metric_infos(), frame);

    const std::string first_plot = highlights.plots.empty() ? "" : highlights.plots.front();
    highlights.comparisons = list_of(
        settings.names("studio.compare"),
        [&](const std::string& name) { return describe_comparison(settings, name, first_plot); });
    highlights.fitted = fitted_controls(settings);
    return highlights;
}

}  // namespace throng::studio
