#include "agents/judge.h"

#include <numbers>

#include "agents/own_number.h"
#include "throng/script/formula.h"

namespace throng::plain {
namespace {

bool is_close(double a, double b) {
    return std::abs(a - b) < 2e-6 * std::max(std::abs(a), std::abs(b));
}

double radians(double degrees) {
    return degrees * std::numbers::pi / 180;
}

/// A sum of unit vectors. Where they nearly cancel, rounding decides its direction.
struct UnitSum {
    void add(const Point& vector) {
        total = sum(total, vector, 1 / norm(vector));
        ++count;
    }
    Point direction(bool& is_doubtful) const {
        is_doubtful |= norm(total) < 0.1 * std::sqrt(count);
        return count == 0 ? Point{} : scaled(total, 1 / norm(total));
    }

    Point total{};
    int count = 0;
};

}  // namespace

double Judge::number(const std::string& table, const char* key) const {
    return settings_.get(table + "." + key).number();
}

double Judge::number(const Key& self, const std::string& table, const char* key) const {
    const Agent& me = agents_.at(self);
    return own_number(settings_, *me.species, me.index, table + "." + key);
}

Point Judge::offset_to(const Key& self, const Key& other) const {
    return offset(scenery_, agents_.at(self).position, agents_.at(other).position);
}

Judge::Sensed Judge::sense(const Key& self, const std::string& rule, double reach, const char* whom,
                           double all_round) const {
    const Value& given = settings_.get(rule + "." + whom);
    const Value::List species = given.is_none() ? Value::List{names_[self.first]} : given.list();
    const double half_view = radians(number(rule, "field_of_view") / 2);
    const bool blocks_sight = settings_.get("obstacles.block_sight").flag();
    const Agent& me = agents_.at(self);

    Sensed sensed;
    std::vector<std::pair<double, Key>> near;
    for (const auto& [key, other] : agents_) {
        if (key == self ||
            std::count(species.begin(), species.end(), Value(names_[key.first])) == 0)
            continue;
        const Point d = offset(scenery_, me.position, other.position);
        const double r = norm(d);
        sensed.is_doubtful |= is_close(r, reach) || is_close(r, all_round) || r == 0;
        if (r >= reach) continue;
        if (half_view < std::numbers::pi && r >= all_round) {
            const double margin = inner(d, me.heading) / r - std::cos(half_view);
            sensed.is_doubtful |= std::abs(margin) < 2e-6;
            if (margin < 0) continue;
        }
        if (!blocks_sight || !solids_.is_crossed(me.position, d)) near.emplace_back(r, key);
    }
    std::sort(near.begin(), near.end());
    const Value& nearest = settings_.get(rule + ".nearest");
    if (nearest.is_whole() && std::cmp_greater(near.size(), nearest.whole())) {
        sensed.is_doubtful |=
            is_close(near[nearest.whole() - 1].first, near[nearest.whole()].first);
        near.resize(nearest.whole());
    }
    for (const auto& entry : near) sensed.keys.push_back(entry.second);
    return sensed;
}

Point Judge::school(const Key& self, const std::string& rule, Pull& pull) {
    if (step_ % settings_.get(rule + ".update_neighborhood_every").whole() == 0)
        noted_[self] = sense(self, rule, number(rule, "sensory_range"), "with");
    pull.is_doubtful |= noted_[self].is_doubtful;
    const double repulsive = number(self, rule, "dist_repulsive");
    const double parallel = number(self, rule, "dist_parallel");
    Point total{};
    int count = 0;
    for (const Key& key : noted_[self].keys) {
        if (!agents_.contains(key)) continue;
        ++pull.choices;
        if (picks_.contains(self) && !picks_.at(self).contains(key)) continue;
        pull.heeded.insert(key);
        const Point d = offset_to(self, key);
        const double r = norm(d);
        pull.is_doubtful |= is_close(r, repulsive) || is_close(r, parallel) || r == 0;
        if (r < repulsive) {
            total = sum(total, d, -number(rule, "repel") / r);
        } else if (r <= parallel) {
            total = sum(total, agents_.at(key).heading, number(rule, "align"));
        } else {
            total = sum(total, d, number(rule, "attract") / r);
        }
        ++count;
    }
    return scaled(total, 1.0 / std::max(count, 1));
}

Point Judge::vicsek(const Key& self, const std::string& rule, Pull& pull) const {
    const Sensed sensed = sense(self, rule, number(rule, "range"), "with");
    pull.is_doubtful |= sensed.is_doubtful;
    pull.heeded = {sensed.keys.begin(), sensed.keys.end()};
    UnitSum headings;
    headings.add(agents_.at(self).heading);
    for (const Key& key : sensed.keys) headings.add(agents_.at(key).heading);
    return headings.direction(pull.is_doubtful);
}

Point Judge::couzin(const Key& self, const std::string& rule, Pull& pull) const {
    const double repulsion = number(rule, "repulsion");
    const double orientation = number(rule, "orientation");
    const double attraction = number(rule, "attraction");
    const Value& given_from = settings_.get(rule + ".attraction_from");
    const double from = given_from.is_none() ? orientation : given_from.number();
    const Sensed sensed =
        sense(self, rule, std::max({repulsion, orientation, attraction}), "with", repulsion);
    pull.is_doubtful |= sensed.is_doubtful;
    std::set<Key> repellers;
    UnitSum away;
    UnitSum along;
    UnitSum toward;
    for (const Key& key : sensed.keys) {
        const Point d = offset_to(self, key);
        const double r = norm(d);
        pull.is_doubtful |=
            is_close(r, orientation) || is_close(r, from) || is_close(r, attraction);
        if (r < repulsion) away.add(scaled(d, -1));
        if (r < orientation) along.add(agents_.at(key).heading);
        if (r >= from && r < attraction) toward.add(d);
        if (r < repulsion) repellers.insert(key);
        if (r < orientation || (r >= from && r < attraction)) pull.heeded.insert(key);
    }
    if (away.count > 0) pull.heeded = repellers;
    if (away.count > 0) return away.direction(pull.is_doubtful);
    UnitSum both{sum(along.total, toward.total, 1), along.count + toward.count};
    if (settings_.get(rule + ".normalize").flag()) {
        both = {};
        for (const UnitSum& part : {along, toward})
            if (part.count > 0) both.add(part.direction(pull.is_doubtful));
    }
    return both.direction(pull.is_doubtful);
}

Point Judge::boids(const Key& self, const std::string& rule, Pull& pull) const {
    const Sensed sensed = sense(self, rule, number(rule, "range"), "with");
    pull.is_doubtful |= sensed.is_doubtful;
    pull.heeded = {sensed.keys.begin(), sensed.keys.end()};
    const double separation = number(rule, "separation");
    Point total{};
    for (const Key& key : sensed.keys) {
        const Point d = offset_to(self, key);
        pull.is_doubtful |= is_close(norm(d), separation);
        total = sum(total, d, number(rule, "cohere"));
        if (norm(d) < separation) total = sum(total, d, -number(rule, "separate"));
        total = sum(total, agents_.at(key).heading, number(rule, "match"));
    }
    return scaled(total, 1 / std::max(static_cast<double>(sensed.keys.size()), 1.0));
}

Point Judge::pair(const Key& self, const std::string& rule, Pull& pull) const {
    const Sensed sensed = sense(self, rule, number(rule, "range"), "with");
    pull.is_doubtful |= sensed.is_doubtful;
    pull.heeded = {sensed.keys.begin(), sensed.keys.end()};
    const Formula attraction(settings_.get(rule + ".attraction").text());
    const Formula alignment(settings_.get(rule + ".alignment").text());
    const double range = number(rule, "range");
    Point total{};
    for (const Key& key : sensed.keys) {
        const Point d = offset_to(self, key);
        const auto r = [&](const std::string&) {
            return std::clamp(norm(d), range / 8192, range - range / 8192);
        };
        total = sum(total, d, attraction.evaluate(r) / norm(d));
        total = sum(total, agents_.at(key).heading, alignment.evaluate(r));
    }
    return scaled(total, 1 / std::max(static_cast<double>(sensed.keys.size()), 1.0));
}

Point Judge::flee(const Key& self, const std::string& rule, Pull& pull) const {
    const Sensed sensed = sense(self, rule, number(rule, "range"), "from");
    pull.is_doubtful |= sensed.is_doubtful;
    pull.heeded = {sensed.keys.begin(), sensed.keys.end()};
    Point mean{};
    for (const Key& key : sensed.keys) {
        const Point d = offset_to(self, key);
        mean = sum(mean, d, -1 / norm(d) / static_cast<double>(sensed.keys.size()));
    }
    return mean;
}

Point Judge::chase(const Key& self, const std::string& rule, Pull& pull, Ruling& ruling) const {
    const Sensed sensed = sense(self, rule, number(rule, "range"), "prey");
    pull.is_doubtful |= sensed.is_doubtful;
    if (sensed.keys.empty()) return {};
    pull.heeded = {sensed.keys[0]};
    const Point d = offset_to(self, sensed.keys[0]);
    if (sensed.keys.size() > 1)
        pull.is_doubtful |= is_close(norm(d), norm(offset_to(self, sensed.keys[1])));
    if (norm(d) < number(rule, "catch_range")) ruling.caught.insert(sensed.keys[0]);
    return scaled(d, 1 / norm(d));
}

Point Judge::avoid(const Key& self, const std::string& rule, Pull& pull) const {
    const auto surfaces = solids_.surfaces(agents_.at(self).position);
    const double range = number(rule, "range");
    if (surfaces.empty() || surfaces[0].gap >= range) return {};
    for (const auto& other : surfaces) {
        pull.is_doubtful |= other.gap < surfaces[0].gap + 1e-6 &&
                            norm(sum(other.normal, surfaces[0].normal, -1)) > 1e-6;
    }
    return scaled(surfaces[0].normal, 1 - surfaces[0].gap / range);
}

void Judge::move(const Key& self, const std::string& species, const Point& wish,
                 Verdict& verdict) const {
    const Agent& me = agents_.at(self);
    const double latency = number(self, species, "latency");
    const Point blend = sum(scaled(me.heading, latency), wish, 1 - latency);
    Point heading = norm(blend) == 0 ? me.heading : scaled(blend, 1 / norm(blend));
    verdict.tolerance = 1e-6 + (norm(blend) == 0 ? 0 : 1e-5 / norm(blend));

    const double limit = radians(number(species, "max_turn"));
    if (limit < std::numbers::pi && inner(heading, me.heading) < std::cos(limit)) {
        const Point side = sum(heading, me.heading, -inner(heading, me.heading));
        verdict.is_doubtful |= norm(side) < 1e-4;
        verdict.tolerance /= norm(side);
        heading = sum(scaled(me.heading, std::cos(limit)), side, std::sin(limit) / norm(side));
    }
    verdict.heading = heading;

    const double speed = number(self, species, "speed");
    const auto surfaces = solids_.surfaces(me.position);
    if (surfaces.empty() || surfaces[0].gap > 1.01 * speed)
        verdict.position = sum(me.position, heading, speed);
}

Judge::Ruling Judge::rule_on(const Frame& frame, Picks picks) {
    picks_ = std::move(picks);
    step_ = frame.step;
    names_.clear();
    agents_.clear();
    const int axes = scenery_.dimensions;
    for (const SpeciesFrame& species : frame.species) {
        for (std::size_t i = 0; i < species.ids.size(); ++i) {
            Agent& agent = agents_[{names_.size(), species.ids[i]}];
            agent.species = &species;
            agent.index = i;
            for (int axis = 0; axis < axes; ++axis) {
                agent.position[axis] = species.positions[i * axes + axis];
                agent.heading[axis] = species.headings[i * axes + axis];
            }
        }
        names_.push_back(species.name);
    }

    Ruling ruling;
    for (const auto& entry : agents_) {
        const Key& key = entry.first;
        const std::string species = "species." + names_[key.first];
        Verdict& verdict = ruling.verdicts[key];
        Point wish{};
        const auto heed = [&](const char* name, const auto& vector_of) {
            const std::string rule = species + "." + name;
            if (!settings_.has_table(rule)) return;
            Pull& pull = verdict.pulls[name];
            pull.vector = scaled(vector_of(rule, pull), number(key, rule, "weight"));
            wish = sum(wish, pull.vector);
            verdict.is_doubtful |= pull.is_doubtful;
        };
        heed("school", [&](const auto& rule, Pull& pull) { return school(key, rule, pull); });
        heed("vicsek", [&](const auto& rule, Pull& pull) { return vicsek(key, rule, pull); });
        heed("couzin", [&](const auto& rule, Pull& pull) { return couzin(key, rule, pull); });
        heed("boids", [&](const auto& rule, Pull& pull) { return boids(key, rule, pull); });
        heed("pair", [&](const auto& rule, Pull& pull) { return pair(key, rule, pull); });
        heed("flee", [&](const auto& rule, Pull& pull) { return flee(key, rule, pull); });
        heed("chase", [&](const auto& rule, Pull& pull) { return chase(key, rule, pull, ruling); });
        heed("avoid", [&](const auto& rule, Pull& pull) { return avoid(key, rule, pull); });
        move(key, species, wish, verdict);
    }
    return ruling;
}

}  // namespace throng::plain
