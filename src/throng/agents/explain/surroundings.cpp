#include "throng/agents/explain/surroundings.h"

#include <algorithm>
#include <tuple>

#include "throng/agents/explain/witness.h"
#include "throng/core/text.h"

namespace throng {
namespace {

/// "climb", of "species.white.climb.friends" or "species.*.climb.*".
std::string kind_of(const std::string& table) {
    return split(table, '.')[2];
}

const std::vector<Parameter>& parameters_of(const Rule& rule) {
    const std::string kind = kind_of(rule.table);
    const auto is_it = [&](const RuleType& type) { return kind_of(type.section.pattern) == kind; };
    return std::find_if(built_in_rules().begin(), built_in_rules().end(), is_it)
        ->section.parameters;
}

/// Couzin's repellers rule out all others, and a gap may lie between his other two zones.
void keep_deciding_zones(const Settings& settings, const Rule& rule, std::vector<Met>& met) {
    const auto squared = [&](const char* key) {
        const Value& value = settings.get(join_path(rule.table, key));
        const Value& given = value.is_none() ? settings.get(rule.table + ".orientation") : value;
        const auto distance = static_cast<float>(given.number());
        return distance * distance;
    };
    const float repulsion = squared("repulsion");
    const float orientation = squared("orientation");
    const float from = squared("attraction_from");
    const float attraction = squared("attraction");
    const bool is_repelled = !met.empty() && met.front().distance_squared < repulsion;
    std::erase_if(met, [&](const Met& other) {
        const float d = other.distance_squared;
        return is_repelled ? d >= repulsion : d >= orientation && (d < from || d >= attraction);
    });
}

}  // namespace

std::vector<Explanation::Zone> zones_of(const Settings& settings, const Species& species,
                                        const Rule& rule, const std::vector<double>& own_values) {
    std::vector<Explanation::Zone> zones;
    for (const Parameter& parameter : parameters_of(rule)) {
        if (parameter.kind != Kind::number || parameter.unit != "world units") continue;
        const std::string path = join_path(rule.table, parameter.name);
        const Value& value = settings.get(path);
        double radius = value.is_number() ? value.number() : 0;
        for (std::size_t i = 0; i < own_values.size(); ++i)
            if (species.path(species.variations[i].key()) == path) radius = own_values[i];
        if (radius <= 0) continue;
        const bool may_be_blind =
            rule.senses && static_cast<float>(radius) > rule.senses->all_round_range;
        zones.push_back({parameter.name, radius, may_be_blind ? rule.senses->field_of_view : 360});
    }
    std::stable_sort(zones.begin(), zones.end(),
                     [](const auto& a, const auto& b) { return a.radius < b.radius; });
    return zones;
}

void list_neighbors(const Engine& engine, const Rule& rule, const Senses& senses,
                    const Steering& steering, Explanation::Pull& pull) {
    const Crowd& crowd = steering.crowd;
    const auto species_of = [&](const Met& other) -> std::size_t {
        return crowd.species ? crowd.species[other.slot] : rule.whom.front();
    };
    // Ties go as they do for a chaser, whose quarry is thus the first.
    const auto rank = [&](const Met& other) {
        return std::tuple(other.distance_squared, crowd.id[other.slot], species_of(other));
    };
    std::vector<Met> met = witness_neighbors(steering, senses);
    const std::string kind = kind_of(rule.table);
    std::sort(met.begin(), met.end(),
              [&](const Met& a, const Met& b) { return rank(a) < rank(b); });
    if (kind == "couzin") keep_deciding_zones(engine.settings, rule, met);

    pull.neighbor_count = kind == "chase" && !met.empty() ? 1 : met.size();
    for (std::size_t i = 0; i < pull.neighbor_count && i < Explanation::max_neighbors; ++i) {
        const Met& other = met[i];
        pull.neighbors.push_back(
            {engine.model.species[species_of(other)].name, crowd.id[other.slot], other.offset});
    }
}

}  // namespace throng
