#include "throng/studio/open_run.h"

#include <algorithm>

#include "throng/formats/result_tables.h"
#include "throng/scenario/text/studio_keys.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/revision.h"
#include "throng/studio/scenario_text.h"
#include "throng/studio/views/cells.h"

namespace throng::studio {
namespace {

/// As one file, no override excuses an entry of `[studio]` that the scenario lacks.
std::string text_of(Recipe recipe, const ScenarioRun& played) {
    recipe.settings = checked_studio_keys(recipe.settings, played, [](const std::string&) {});
    return scenario_text(recipe);
}

Recipe with_values_set(Recipe recipe, const Timeline& timeline, Journal::Since since) {
    std::vector<std::string> notes;
    const std::int64_t step =
        timeline.is_lost() ? timeline.reached() : timeline.seeking().value_or(timeline.step());
    for (const auto& [path, value] : timeline.journal().values_set(step, since))
        assign(recipe.settings, path, value, notes);
    for (const auto& [path, value] : timeline.labels())
        recipe.settings.set(path, value, page_origin);
    return recipe;
}

}  // namespace

Recipe OpenRun::recipe() const {
    return with_values_set(revised ? *revised : opened, player.timeline(),
                           Journal::Since::last_text);
}

std::optional<std::string> OpenRun::revise(const Recipe& wanted, bool is_dry) {
    Timeline& timeline = player.timeline();
    try {
        if (timeline.step() == 0) return "the run has not begun";
        const SetParameters edit = live_difference(
            with_values_set(opened, timeline, Journal::Since::start).settings, wanted.settings);
        timeline.check(edit);
        if (is_dry) return std::nullopt;
        if (!edit.values.empty()) timeline.edit(edit, false);
    } catch (const InputError&) {
        return failure_text();
    }
    revised = wanted;
    timeline.note_new_text(wanted.settings);
    player.forget_failure();
    return std::nullopt;
}

std::string OpenRun::saved(const RequestPart& what) {
    Timeline& timeline = player.timeline();
    const ScenarioRun& played = timeline.played();
    if (what.text() == "scenario") return text_of(recipe(), played);
    if (what.text() == "edits") return write_edit_log(timeline.edits_made());
    if (what.text() == "cells") return board_text(played.frame());
    if (what.text() == "start") {
        Recipe start = opened;
        for (const auto& [path, value] : timeline.labels())
            start.settings.set(path, value, page_origin);
        start.settings.set("steps", timeline.step(), page_origin);
        return text_of(start, played);
    }
    if (what.text() != "metrics") what.expected("scenario, start, edits, cells or metrics");
    std::string text;
    write_metrics_csv([&](std::string_view piece) { text += piece; }, timeline.metrics_so_far());
    return text;
}

Value OpenRun::diagram(const RequestPart& request) const {
    const RequestPart name = request["name"];
    const ScenarioRun& played = player.timeline().played();
    const std::vector<std::string> names = played.diagram_names();
    if (std::find(names.begin(), names.end(), name.text()) == names.end())
        name.expected("one of this run's diagrams");
    const Point reach = request["reach"].is_null() ? Point{} : request["reach"].point();
    std::vector<Chart> charts = played.diagram(name.text());
    for (Chart& chart : charts) {
        if (!chart.marks_up_to || (reach[0] <= chart.x.high && reach[1] <= chart.y.high)) continue;
        chart.x.high = std::max(chart.x.high, reach[0]);
        chart.y.high = std::max(chart.y.high, reach[1]);
        chart.marks = chart.marks_up_to({chart.x.high, chart.y.high, 0});
    }
    return list_of(charts, describe_chart);
}

}  // namespace throng::studio
