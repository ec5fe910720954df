#include "throng/studio/open_run.h"

#include <algorithm>

#include "throng/formats/result_tables.h"
#include "throng/scenario/text/studio_keys.h"
#include "throng/studio/changes.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/revision.h"
#include "throng/studio/scenario_text.h"
#include "throng/studio/views/cells.h"

namespace throng::studio {
namespace {

constexpr const char* count_event = "events.start_count";

Recipe with_labels(Recipe recipe, const Timeline& timeline) {
    for (const auto& [path, value] : timeline.labels())
        recipe.settings.set(path, value, page_origin);
    return recipe;
}

Recipe with_values_set(Recipe recipe, const Timeline& timeline, Journal::Since since) {
    std::vector<std::string> notes;
    for (const auto& [path, value] : timeline.journal().values_set(timeline.present(), since))
        assign(recipe.settings, path, value, notes);
    return with_labels(std::move(recipe), timeline);
}

}  // namespace

std::string text_of(Recipe recipe, const ScenarioRun& started) {
    // In one file, no override excuses an entry of `[studio]` that the scenario lacks.
    recipe.settings = checked_studio_keys(recipe.settings, started, [](const std::string&) {});
    return scenario_text(recipe);
}

Recipe OpenRun::start() const {
    return with_labels(opened, player.timeline());
}

Recipe OpenRun::recipe() const {
    return with_values_set(revised ? *revised : opened, player.timeline(),
                           Journal::Since::last_text);
}

Recipe OpenRun::with_lasting_counts(Recipe recipe) const {
    const Timeline& timeline = player.timeline();
    Settings& settings = recipe.settings;
    std::vector<std::string> notes;
    for (const SetParameter& one :
         timeline.journal().values_set(timeline.present(), Journal::Since::start)) {
        const std::string species = parent_path(one.path);
        if (parent_path(species) != "species" || last_key(one.path) != "count") continue;
        const std::string in_event = join_path(count_event, "set." + one.path);
        const bool is_overruled =
            settings.is_set(species + ".start.file") || settings.is_set(in_event);
        if (!is_overruled || !settings.is_set(one.path)) continue;
        const Value count = settings.get(one.path);
        assign(settings, join_path(count_event, "at"), 0, notes);
        assign(settings, in_event, count, notes);
    }
    return recipe;
}

bool OpenRun::began_with(const Recipe& other, const FileStore& files) const {
    if (files_version != files.version() || player.timeline().leader()) return false;
    const Recipe own = start();
    return own.name == other.name && own.text == other.text &&
           differences(own.settings, other.settings).empty();
}

Value OpenRun::record() const {
    const Timeline& timeline = player.timeline();
    const Journal::Marks marks = timeline.journal().marks();
    return object({{"start", describe_recipe(start())},
                   {"revised", revised ? Value(describe_recipe(*revised)) : Value()},
                   {"edits", timeline.journal().text()},
                   {"byStudio", list_of(marks.by_studio)},
                   {"beforeRevision", marks.before_last_text},
                   {"isReplay", marks.is_replay || timeline.leader() != nullptr},
                   {"step", timeline.present()},
                   {"reached", timeline.reached()}});
}

void OpenRun::follow(const RequestPart& record, EditLog edits, const Host& host) {
    const std::int64_t count = std::ssize(edits);
    Journal::Marks marks{.before_last_text = record["beforeRevision"].whole(0, count),
                         .is_replay = record["isReplay"].flag()};
    for (const RequestPart& index : record["byStudio"].items(edits.size()))
        marks.by_studio.push_back(index.whole(0, count));
    const std::int64_t reached = record["reached"].whole(0, UINT32_MAX);
    const std::int64_t step = record["step"].whole(0, reached);
    player.rewrite(Journal(std::move(edits), marks, host.budget.edits), step, reached);
}

std::optional<std::string> OpenRun::take_text(const Recipe& wanted, bool is_dry) {
    Timeline& timeline = player.timeline();
    try {
        if (timeline.step() == 0) return "the run has not begun";
        const SetParameters edit = live_difference(
            with_values_set(opened, timeline, Journal::Since::start).settings, wanted.settings);
        timeline.check(edit);
        check_event_times(timeline.played(), edit);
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

Value OpenRun::revise(const RequestPart& request, const FileStore& files,
                      const ExecutionOptions& execution, Body& body) {
    std::vector<std::string> notes;
    const bool is_dry = request["dry"].flag();
    Recipe present = recipe();
    const Recipe text = recipe_of(present.name, request["text"].text(), files);
    const auto with_values = [&] {
        notes.clear();
        return request["keepsSets"].flag() ? with_kept_values(text, present, notes) : text;
    };
    std::vector<std::string> doubts;  // of the last start that was not refused
    const auto try_start = [&](const Settings& settings) {
        std::vector<std::string> found;
        files.start(settings, execution, found);
        doubts = std::move(found);
    };

    Recipe wanted = with_values();
    const std::optional<std::string> obstacle = take_text(wanted, is_dry);
    Value setup;
    if (obstacle) {
        present = with_lasting_counts(std::move(present));
        if (!request["pending"].is_null()) assign_all(present.settings, request["pending"], notes);
        wanted = without_unfit_values(with_values(), try_start, notes);
    } else if (is_dry) {
        try_start(wanted.settings);
    } else {
        setup = reporter.describe_revision(player.timeline().played(), wanted.original, body);
    }
    notes.insert(notes.end(), doubts.begin(), doubts.end());
    return object(
        {{"sets", list_of(differences(wanted.original, wanted.settings), describe_assignment)},
         {"warnings", list_of(notes)},
         {"needsRestart", or_null(obstacle)},
         {"setup", setup}});
}

std::string OpenRun::saved(const RequestPart& what) {
    Timeline& timeline = player.timeline();
    const ScenarioRun& played = timeline.played();
    if (what.text() == "edits") return write_edit_log(timeline.edits_made());
    if (what.text() == "cells") return board_text(played.frame());
    if (what.text() == "start") {
        Recipe up_to_now = start();
        up_to_now.settings.set("steps", timeline.step(), page_origin);
        return text_of(up_to_now, played);
    }
    if (what.text() != "metrics") what.expected("start, edits, cells or metrics");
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
