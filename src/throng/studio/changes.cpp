#include "throng/studio/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <utility>

#include "throng/scenario/text/paths.h"
#include "throng/simulation/edit_checks.h"
#include "throng/studio/obstacle_changes.h"
#include "throng/studio/recipe.h"
#include "throng/studio/views/cells.h"
#include "throng/studio/views/offsets.h"

namespace throng::studio {
namespace {

constexpr std::size_t most_places = 2000;
constexpr std::size_t most_names = 100'000;
constexpr double longest = 1e12;

/// "species.fish.speed" for "species.fish.speed.bold".
std::string whole_path(const Settings& settings, std::string path) {
    while (settings.find(parent_path(path)) != nullptr && settings.find(path)->kind != Kind::any)
        path = parent_path(path);
    return path;
}

SetParameters values_of(const Settings& before, const RequestPart& assignments) {
    Settings wanted = before;
    std::vector<std::string> notes;
    std::set<std::string> paths;
    for (const std::string& path : assign_all(wanted, assignments, notes))
        paths.insert(whole_path(wanted, path));
    if (paths.empty()) assignments.expected("the value of a parameter");

    SetParameters edit;
    for (const std::string& path : paths) {
        if (!wanted.find(path)->live) {
            if (wanted.get(path) == before.get(path)) continue;
            throw InputError(path + ": this cannot change during a run; it needs a restart");
        }
        const auto given = wanted.given().values.find(path);
        const Value value = given == wanted.given().values.end() ? Value() : given->second.value;
        // What this refuses, such as a new variable, no log could replay.
        for (SetParameter& one : live_assignments(before, path, value))
            edit.values.push_back(std::move(one));
    }
    return edit;
}

/// Why the edit was refused, if it was.
std::optional<std::string> try_edit(Timeline& timeline, const Change& change, bool may_repeat) {
    try {
        timeline.edit(change, may_repeat);
        return std::nullopt;
    } catch (const JournalFull&) {
        throw;
    } catch (const InputError& error) {
        return error.what();
    }
}

/// Only an edit tells whether places are free, so those that are refused are tried by halves.
/// Returns a reason if none was added.
std::optional<std::string> add_where_free(Timeline& timeline, const std::string& species,
                                          std::span<const Point> places) {
    auto refusal = try_edit(timeline, AddAgents{species, {places.begin(), places.end()}}, false);
    if (!refusal || places.size() == 1) return refusal;
    const auto first = add_where_free(timeline, species, places.first(places.size() / 2));
    const auto second = add_where_free(timeline, species, places.subspan(places.size() / 2));
    return first && second ? refusal : std::nullopt;
}

void add(Timeline& timeline, const RequestPart& change) {
    const std::string& species = change["species"].text();
    timeline.played().check(RemoveAgents{species});
    std::vector<Point> places = change["positions"].points(most_places);
    if (places.empty()) return;
    for (Point& place : places) place = folded(timeline.world(), place);
    if (const auto refusal = add_where_free(timeline, species, places)) throw InputError(*refusal);
}

void move_agent(Timeline& timeline, const RequestPart& change, bool may_repeat) {
    const AgentName agent = change["agent"].agent();
    timeline.played().check(RemoveAgents{agent.species});
    std::optional<Point> heading;
    if (!change["heading"].is_null()) heading = change["heading"].point();
    if (try_move(timeline, agent, change["position"].point(), heading, may_repeat)) return;
    for (const SpeciesFrame& species : timeline.played().frame().species)
        if (species.name == agent.species &&
            std::binary_search(species.ids.begin(), species.ids.end(), agent.id))
            return;  // it stays at its last free place
    throw InputError(fmt::format("no living {} has the id {}", agent.species, agent.id));
}

void remove_where(Timeline& timeline,
                  const std::function<bool(const SpeciesFrame&, std::size_t)>& goes) {
    for (const SpeciesFrame& species : timeline.played().frame().species) {
        RemoveAgents edit{species.name};
        for (std::size_t index = 0; index < species.ids.size(); ++index)
            if (goes(species, index)) edit.ids.push_back(species.ids[index]);
        if (!edit.ids.empty()) timeline.edit(edit, false);
    }
}

/// An agent may die between a click and its request, which is no fault.
void remove_named(Timeline& timeline, const RequestPart& change) {
    std::map<std::string, std::set<std::uint32_t>> named;
    for (const RequestPart& item : change["agents"].items(most_names)) {
        const AgentName agent = item.agent();
        named[agent.species].insert(agent.id);
    }
    for (const auto& [species, ids] : named) timeline.played().check(RemoveAgents{species});
    remove_where(timeline, [&](const SpeciesFrame& species, std::size_t index) {
        const auto ids = named.find(species.name);
        return ids != named.end() && ids->second.contains(species.ids[index]);
    });
}

void remove_near(Timeline& timeline, const RequestPart& change) {
    const Scenery& world = timeline.world();
    const Point center = change["position"].point();
    const double radius = change["radius"].number(0, longest);
    remove_where(timeline, [&](const SpeciesFrame& species, std::size_t index) {
        return distance_in(world, center, &species.positions[index * world.dimensions]) <= radius;
    });
}

SetParameters values_for(const Timeline& timeline, const RequestPart& change) {
    const std::string& kind = change["kind"].text();
    const Settings& settings = timeline.played().settings();
    if (kind == "set") {
        SetParameters edit = values_of(settings, change["values"]);
        check_event_times(timeline.played(), edit);
        return edit;
    }
    if (kind == "addDiscs") {
        return with_discs(settings, timeline.world(), change["centers"].points(most_places),
                          change["radius"].number(0, longest));
    }
    if (kind == "addPolygon") return with_polygon(settings, change["corners"].points(most_places));
    if (kind != "eraseObstacles") change["kind"].expected("a kind of change");
    return without_obstacles(settings, timeline.played().frame().scenery,
                             change["position"].point(), change["radius"].number(0, longest));
}

}  // namespace

void check_event_times(const ScenarioRun& played, const SetParameters& edit) {
    const std::vector<EventResult> events = played.event_results();
    if (events.empty()) return;
    const EditedSettings after = edited(played.settings(), edit, played.steps_taken());
    for (const EventResult& event : events) {
        const std::string table = "events." + event.name;
        const Value& at = after.settings.get(table + ".at");
        if (at.is_none() || after.settings.is_set(table + ".every") ||
            at == played.settings().get(table + ".at"))
            continue;
        if (event.step || at.whole() < played.steps_taken()) {
            throw InputError(fmt::format("{}.at: step {} has passed; this needs a restart", table,
                                         event.step.value_or(at.whole())));
        }
    }
}

bool try_move(Timeline& timeline, const AgentName& agent, const Point& position,
              const std::optional<Point>& heading, bool may_repeat) {
    MoveAgents edit{agent.species, {agent.id}, {folded(timeline.world(), position)}};
    if (heading) edit.headings = {*heading};
    return !try_edit(timeline, edit, may_repeat);
}

void make_change(Timeline& timeline, const RequestPart& change, bool may_repeat) {
    const std::string& kind = change["kind"].text();
    if (kind == "add") {
        add(timeline, change);
    } else if (kind == "paint") {
        paint_cells(timeline, change);
    } else if (kind == "move") {
        move_agent(timeline, change, may_repeat);
    } else if (kind == "remove") {
        remove_named(timeline, change);
    } else if (kind == "removeNear") {
        remove_near(timeline, change);
    } else if (const SetParameters edit = values_for(timeline, change); !edit.values.empty()) {
        timeline.edit(edit, may_repeat);
    }
}

}  // namespace throng::studio
