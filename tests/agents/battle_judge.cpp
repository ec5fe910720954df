#include "agents/battle_judge.h"

#include <numbers>

#include "agents/own_number.h"

namespace throng::plain {
namespace {

using std::numbers::pi;

bool is_near(double a, double b) {
    return std::abs(a - b) < 1e-5 * std::max(std::abs(a), std::abs(b));
}

double gaussian(double width, const Point& offset) {
    return std::exp(-inner(offset, offset) / (2 * width * width));
}

template <class Number>
Point point_at(const std::vector<Number>& numbers, std::size_t i, int axes) {
    Point point{};
    for (int axis = 0; axis < axes; ++axis) point[axis] = numbers[i * axes + axis];
    return point;
}

Point point_of(const Value& list) {
    Point point{};
    for (std::size_t axis = 0; axis < list.list().size(); ++axis)
        point[axis] = list.list()[axis].number();
    return point;
}

}  // namespace

double BattleJudge::number(const Self& self, const std::string& path) const {
    return own_number(settings_, frame_.species[self.species], self.index, path);
}

bool BattleJudge::is_meant(const Self& self, const Value& list, const std::string& name) const {
    return std::any_of(list.list().begin(), list.list().end(), [&](const Value& word) {
        if (word.text() == "friends" && name == frame_.species[self.species].name) return true;
        if (word.text() != "friends" && word.text() != "enemies") return word.text() == name;
        return is_meant(self, settings_.get(self.table + "." + word.text()), name);
    });
}

std::vector<BattleJudge::Other> BattleJudge::others(const Self& self, const Value& list,
                                                    double reach, Verdict& verdict) const {
    const Scenery& scenery = frame_.scenery;
    std::vector<Other> found;
    for (std::size_t s = 0; s < frame_.species.size(); ++s) {
        const SpeciesFrame& species = frame_.species[s];
        if (!is_meant(self, list, species.name)) continue;
        for (std::size_t i = 0; i < species.ids.size(); ++i) {
            if (s == self.species && i == self.index) continue;
            const Point d =
                offset(scenery, self.position, point_at(species.positions, i, scenery.dimensions));
            verdict.is_doubtful |= is_near(norm(d), reach);
            if (norm(d) < reach)
                found.push_back({d, point_at(species.headings, i, scenery.dimensions)});
        }
    }
    return found;
}

double BattleJudge::above_threshold(const Self& self, const std::string& rule, double size,
                                    double epsilon) const {
    double count = 0;
    for (const SpeciesFrame& species : frame_.species)
        if (is_meant(self, settings_.get(rule + ".of"), species.name))
            count += static_cast<double>(species.ids.size());
    const double threshold = epsilon * std::clamp(count / 800, 0.25, 4.0);
    return size > threshold ? 1 - std::pow(threshold / size, 2) : 0;
}

void BattleJudge::feel(const Self& self, Verdict& verdict) const {
    const std::string morale = self.table + ".morale";
    if (!settings_.has_table(morale)) return;
    const double width = number(morale + ".width");
    verdict.friends = 1;
    for (const Other& other : others(self, Value::List{"friends"}, 5 * width, verdict))
        verdict.friends += gaussian(width, other.offset);
    for (const Other& other : others(self, Value::List{"enemies"}, 5 * width, verdict))
        verdict.enemies += gaussian(width, other.offset);

    const auto exceeds = [&](double a, double b) {
        verdict.is_doubtful |= is_near(a, b);
        return a > b;
    };
    verdict.dies = settings_.is_set(morale + ".kill") &&
                   exceeds(verdict.enemies, number(self, morale + ".kill") * verdict.friends);
    verdict.boldness = frame_.species[self.species].boldness[self.index];
    if (exceeds(verdict.friends, number(self, morale + ".switch") * verdict.enemies))
        verdict.boldness = 1;
    if (exceeds(verdict.enemies, number(self, morale + ".switch") * verdict.friends))
        verdict.boldness = 0;
}

Point BattleJudge::climb(const Self& self, const std::string& rule, Verdict& verdict) const {
    const double width = number(rule + ".width");
    const double well = settings_.is_set(rule + ".well") ? number(rule + ".well") : 0;
    const auto slope = [](double sigma, const Point& d) {
        return sigma == 0 ? 0 : gaussian(sigma, d) / (2 * pi * sigma) / (sigma * sigma);
    };
    Point gradient{};
    double pulls = 0;
    for (const auto& [d, heading] :
         others(self, settings_.get(rule + ".of"), 6 * std::max(width, well), verdict)) {
        gradient = sum(gradient, d, slope(width, d) - slope(well, d));
        pulls += norm(d) * (slope(width, d) + slope(well, d));
    }
    const double epsilon = 1e-3 * width * slope(width, {width, 0, 0});
    const double size = std::hypot(norm(gradient), epsilon);
    verdict.tolerance += 2e-5 * pulls / size;
    Point vector = scaled(gradient, above_threshold(self, rule, norm(gradient), epsilon) / size);
    if (const Value& matrix = settings_.get(rule + ".matrix"); !matrix.is_none())
        vector = {inner(point_of(matrix.list()[0]), vector),
                  inner(point_of(matrix.list()[1]), vector)};
    const double angle = number(rule + ".turn") * pi / 180;
    return {vector[0] * std::cos(angle) - vector[1] * std::sin(angle),
            vector[0] * std::sin(angle) + vector[1] * std::cos(angle), vector[2]};
}

Point BattleJudge::follow(const Self& self, const std::string& rule, Verdict& verdict) const {
    const double width = number(rule + ".width");
    Point total{};
    double weight = 0;
    for (const auto& [d, heading] : others(self, settings_.get(rule + ".of"), 6 * width, verdict)) {
        total = sum(total, heading, gaussian(width, d));
        weight += gaussian(width, d);
    }
    return scaled(total, above_threshold(self, rule, weight, 1e-3) / std::hypot(weight, 1e-3));
}

BattleJudge::Verdict BattleJudge::rule_on(std::size_t species, std::size_t i) const {
    const Scenery& scenery = frame_.scenery;
    const Self self{species, i, "species." + frame_.species[species].name,
                    point_at(frame_.species[species].positions, i, scenery.dimensions)};
    Verdict verdict{.tolerance = 1e-5};
    feel(self, verdict);
    const auto by_mood = [&](const std::string& path) {
        const double timid = number(self, path + ".timid");
        return timid + (number(self, path + ".bold") - timid) * verdict.boldness;
    };
    const auto heed = [&](const std::string& name, const auto& vector_of) {
        const std::string rule = self.table + "." + name;
        if (!settings_.has_table(rule)) return;
        const bool carries = name == "flow" && settings_.get(rule + ".carries").flag();
        const Point pull = verdict.pulls[name] = scaled(vector_of(rule), by_mood(rule + ".weight"));
        verdict.move = sum(verdict.move, pull, carries ? 1 : by_mood(self.table + ".speed"));
    };
    for (const std::string& name : settings_.names(self.table + ".climb"))
        heed("climb." + name, [&](const std::string& rule) { return climb(self, rule, verdict); });
    heed("follow", [&](const std::string& rule) { return follow(self, rule, verdict); });
    heed("flow",
         [&](const std::string& rule) { return point_of(settings_.get(rule + ".vector")); });
    heed("goal", [&](const std::string& rule) {
        const Point d =
            offset(scenery, self.position, point_of(settings_.get(rule + ".at").list()[0]));
        verdict.is_doubtful |= is_near(norm(d), number(rule + ".radius"));
        return scaled(d, norm(d) > number(rule + ".radius") ? 1 / norm(d) : 0);
    });
    return verdict;
}

}  // namespace throng::plain
