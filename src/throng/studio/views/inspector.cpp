#include "throng/studio/views/inspector.h"

#include <utility>

#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

Value describe_zone(const Explanation::Zone& zone) {
    return object(
        {{"label", zone.label}, {"radius", zone.radius}, {"fieldOfView", zone.field_of_view}});
}

Value describe_neighbor(const Explanation::Neighbor& neighbor) {
    return object({{"species", neighbor.species},
                   {"id", whole(neighbor.id)},
                   {"offset", list_of(neighbor.offset)}});
}

Value describe_pull(const Explanation::Pull& pull) {
    return object({{"rule", pull.rule},
                   {"vector", list_of(pull.vector)},
                   {"zones", list_of(pull.zones, describe_zone)},
                   {"neighbors", list_of(pull.neighbors, describe_neighbor)},
                   {"neighborCount", whole(pull.neighbor_count)}});
}

Value describe_fact(const Explanation::Fact& fact) {
    return object({{"label", fact.label}, {"value", fact.value}, {"unit", fact.unit}});
}

Value describe_script(const Explanation::Script& script) {
    const auto describe_line = [](const Explanation::Script::Line& line) {
        return object({{"text", line.text}, {"value", line.value}});
    };
    return object({{"name", script.name}, {"lines", list_of(script.lines, describe_line)}});
}

}  // namespace

void Inspector::note(std::int64_t step, const Explanation::Place& place) {
    if (path_.size() == max_points) {
        for (std::size_t index = 1; index < max_points / 2; ++index)
            path_[index] = std::move(path_[2 * index]);
        path_.resize(max_points / 2);
    }
    path_.push_back({step, place});
}

Value Inspector::describe_path() const {
    const Explanation::Place& last = path_.back().place;
    std::vector<Value::List> paths(last.points.size());
    for (const auto& [step, place] : path_) {
        for (std::size_t chart = 0; chart < paths.size() && chart < place.points.size(); ++chart)
            if (const auto& point = place.points[chart])
                paths[chart].emplace_back(Value::List{step, (*point)[0], (*point)[1]});
    }
    return object({{"diagram", last.diagram}, {"paths", list_of(paths)}});
}

Value Inspector::describe(const Simulation& simulation, const AgentName& agent) {
    const std::int64_t step = simulation.steps_taken();
    if (agent != std::exchange(agent_, agent)) path_.clear();
    while (!path_.empty() && path_.back().step >= step) path_.pop_back();

    const std::optional<Explanation> why = simulation.explain(agent.species, agent.id);
    if (!why) return {};
    if (why->morale) note(step, *why->morale);
    return object({{"agent", object({{"species", agent.species}, {"id", whole(agent.id)}})},
                   {"position", list_of(why->position)},
                   {"heading", list_of(why->heading)},
                   {"wish", list_of(why->wish)},
                   {"pulls", list_of(why->pulls, describe_pull)},
                   {"facts", list_of(why->facts, describe_fact)},
                   {"scripts", list_of(why->scripts, describe_script)},
                   {"morale", why->morale ? describe_path() : Value()}});
}

}  // namespace throng::studio
