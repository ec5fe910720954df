#include "throng/agents/views/surroundings.h"

#include <algorithm>
#include <tuple>

namespace throng {

std::vector<Explanation::Zone> zones_of(const Settings& settings, const Species& species,
                                        const Rule& rule, const std::vector<double>& own_values) {
    std::vector<Explanation::Zone> zones;
    for (const Parameter& parameter : rule.type->section.parameters) {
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
    const NeighborView& neighbor_view = steering.neighbor_view;
    const auto species_of = [&](const MetNeighbor& other) -> std::size_t {
        return neighbor_view.species ? neighbor_view.species[other.slot] : rule.whom.front();
    };
    // Ties go as they do for a chaser, whose quarry is thus the first.
    const auto rank = [&](const MetNeighbor& other) {
        return std::tuple(other.distance_squared, neighbor_view.id[other.slot], species_of(other));
    };
    std::vector<MetNeighbor> met = record_neighbors(steering, senses);
    std::sort(met.begin(), met.end(),
              [&](const MetNeighbor& a, const MetNeighbor& b) { return rank(a) < rank(b); });
    if (rule.keep_deciding) rule.keep_deciding(met);

    pull.neighbor_count = met.size();
    for (std::size_t i = 0; i < pull.neighbor_count && i < Explanation::max_neighbors; ++i) {
        const MetNeighbor& other = met[i];
        pull.neighbors.push_back({engine.model.species[species_of(other)].name,
                                  neighbor_view.id[other.slot], other.offset});
    }
}

}  // namespace throng
