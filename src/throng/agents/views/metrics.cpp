#include "throng/agents/views/views.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "throng/core/text.h"
#include "throng/measure/group_state.h"
#include "throng/measure/groups.h"
#include "throng/measure/nearest.h"
#include "throng/measure/order.h"

namespace throng {
namespace {

using Result = std::optional<double>;

/// In the order of `moment_endings`.
using Moments = std::array<double, 3>;
constexpr std::array<const char*, 3> moment_endings{"", ".sum", ".sd"};
constexpr std::array<const char*, 2> patch_endings{".mean", ".sum"};

double sum_of(const Column& floats) {
    double sum = 0;
    for (std::size_t i = 0; i < floats.size(); ++i) sum += float_of(floats[i]);
    return sum;
}

/// In the order of `patch_endings`.
std::array<double, 2> moments_of(const PatchState& patch) {
    const double sum = patch.sum ? *patch.sum : patch.sum.emplace(sum_of(patch.values));
    return {sum / static_cast<double>(patch.values.size()), sum};
}

Moments moments_of(const Column& floats) {
    const auto count = static_cast<double>(floats.size());
    if (floats.size() == 0) return {NAN, 0, NAN};
    const double sum = sum_of(floats);
    const double mean = sum / count;
    double squares = 0;
    for (std::size_t i = 0; i < floats.size(); ++i)
        squares += (float_of(floats[i]) - mean) * (float_of(floats[i]) - mean);
    return {mean, sum, std::sqrt(squares / count)};
}

Result defined(double value) {
    return std::isnan(value) ? Result() : value;
}

/// Species that are measured together, under one name.
struct Subject {
    std::string name;
    std::vector<std::size_t> members;
};

std::vector<Subject> subjects_of(const Engine& engine) {
    std::vector<Subject> subjects;
    subjects.reserve(engine.model.species.size());
    for (const Species& species : engine.model.species)
        subjects.push_back({species.name, {subjects.size()}});
    if (!engine.settings.has_table("sets")) return subjects;
    for (const std::string& name : engine.settings.names("sets")) {
        std::vector<std::size_t>& members = subjects.emplace_back(Subject{name}).members;
        for (const Value& member : engine.settings.get("sets." + name).list())
            members.push_back(engine.model.index_of(member.text()));
        std::sort(members.begin(), members.end());
        members.erase(std::unique(members.begin(), members.end()), members.end());
    }
    return subjects;
}

/// The agents of several species, sorted, in the columns that all species have.
SortedPoints merged(const Engine& engine, const std::vector<std::size_t>& members) {
    const Model& model = engine.model;
    SortedPoints all(*engine.host, model.world.dimensions, model.columns.count);
    std::size_t count = 0;
    for (const std::size_t member : members)
        count += engine.state.populations[member].agents.count();
    all.resize(count);
    std::size_t first = 0;
    for (const std::size_t member : members) {
        const OnHost own = engine.sorted_agents(member, model.columns.count);
        for (std::size_t column = 0; column < all.columns.size(); ++column)
            std::copy_n(own->columns[column].data(), own->count(),
                        all.columns[column].data() + first);
        first += own->count();
    }
    Sorter(*engine.host)
        .sort(model.world, engine.state.populations[members.front()].agents.row_height, all);
    return all;
}

/// Measures a subject. What several metrics share is computed once, when the first asks for it.
class Census {
public:
    Census(const Engine& engine, const Subject& subject)
        : engine_(engine), model_(engine.model), members_(subject.members) {}

    bool has_height() const { return model_.world.dimensions == 3; }
    bool has_morale() const {
        return std::any_of(members_.begin(), members_.end(),
                           [&](std::size_t member) { return model_.species[member].morale; });
    }

    bool spawns() const {
        return std::any_of(members_.begin(), members_.end(), [&](std::size_t member) {
            return model_.species[member].born.exists();
        });
    }

    bool shoots() const {
        return std::any_of(members_.begin(), members_.end(), [&](std::size_t member) {
            return has_word(model_.species[member].state.totals, "shots");
        });
    }
    Result declared_total(const std::string& name) const {
        return total([&](std::size_t member) {
            const std::vector<std::string>& names = model_.species[member].state.totals;
            const std::size_t index = std::find(names.begin(), names.end(), name) - names.begin();
            return index < names.size() ? engine_.state.totals(member)[index] : 0;
        });
    }
    Result alive() const {
        return total(
            [&](std::size_t member) { return engine_.state.populations[member].agents.count(); });
    }
    Result dead() const {
        return total([&](std::size_t member) { return engine_.state.populations[member].dead; });
    }
    /// Among those with morale.
    Result bold_share() const {
        std::int64_t bold = 0;
        std::int64_t all = 0;
        for (const std::size_t member : members_) {
            const std::optional<Morale>& morale = model_.species[member].morale;
            if (!morale) continue;
            const OnHost own = engine_.agents(member);
            const Word* boldness = own->columns[model_.column_of(morale->boldness)].data();
            bold += std::count_if(boldness, boldness + own->count(),
                                  [](Word bits) { return float_of(bits) > bold_above; });
            all += own->count();
        }
        return all == 0 ? Result() : static_cast<double>(bold) / static_cast<double>(all);
    }

    const Order& alignment() {
        if (!alignment_)
            alignment_ = measure_alignment(workers(), agents(), model_.columns.heading);
        return *alignment_;
    }
    const Order& order() {
        if (!order_)
            order_ = measure_order(workers(), model_.world, agents(), model_.columns.heading);
        return *order_;
    }
    const Spacing& spacing() {
        if (!spacing_) spacing_ = measure_spacing(*engine_.host, model_.world, agents());
        return *spacing_;
    }
    Result speed() { return mean_of(workers(), agents().columns[model_.columns.last_speed]); }

    /// The member with the longest group_distance, which counts for all.
    const Species& loosest() const {
        return model_.species[*std::max_element(
            members_.begin(), members_.end(), [&](std::size_t a, std::size_t b) {
                return model_.species[a].group_distance < model_.species[b].group_distance;
            })];
    }
    Result groups() {
        return count_groups(*engine_.host, model_.world, agents(), loosest().group_distance);
    }

    std::string linking() const {
        const bool is_given = engine_.settings.is_set(loosest().path("group_distance"));
        return fmt::format("linked within {}{:.6g}", is_given ? "" : "four body lengths, ",
                           loosest().group_distance);
    }

    /// The state that shows everywhere. A set has none.
    std::vector<StateVariable> shown_state(const std::string& subject) const {
        const Species& species = model_.species[members_.front()];
        std::vector<StateVariable> shown;
        for (const StateVariable& variable : species.state.variables)
            if (variable.shown == StateVariable::Shown::everywhere && species.name == subject)
                shown.push_back(variable);
        return shown;
    }
    Moments moments_of_state(const std::string& name) const {
        const std::size_t column =
            model_.column_of(model_.species[members_.front()].state.find(name));
        return moments_of(engine_.sorted_agents(members_.front())->columns[column]);
    }

private:
    template <class Count>
    double total(const Count& count) const {
        std::uint64_t sum = 0;
        for (const std::size_t member : members_) sum += count(member);
        return static_cast<double>(sum);
    }

    const Workers& workers() const { return engine_.host->workers(); }

    const SortedPoints& agents() {
        if (members_.size() > 1)
            return merged_ ? *merged_ : merged_.emplace(merged(engine_, members_));
        return *(alone_ ? *alone_ : alone_.emplace(engine_, members_.front())).agents;
    }

    /// An OnHost cannot move, so it has to be made in its place.
    struct Alone {
        Alone(const Engine& engine, std::size_t species)
            : agents(engine.sorted_agents(species, engine.model.columns.count)) {}
        OnHost agents;
    };

    const Engine& engine_;
    const Model& model_;
    std::vector<std::size_t> members_;
    std::optional<Alone> alone_;
    std::optional<SortedPoints> merged_;
    std::optional<Order> alignment_;
    std::optional<Order> order_;
    std::optional<Spacing> spacing_;
};

struct Measure {
    const char* name;
    Result (*take)(Census&);
    bool (Census::*needs)() const = nullptr;  ///< where not every subject has this metric
    std::string (Census::*method)() const = nullptr;

    bool fits(const Census& census) const { return needs == nullptr || (census.*needs)(); }
};

template <GroupState State>
Measure time_in() {
    return {name_of(State), [](Census& of) { return share_in(State, of.order()); }};
}

/// Every metric, in the order of the columns.
const std::vector<Measure>& measures() {
    static const std::vector<Measure> all = {
        {"alive", [](Census& of) { return of.alive(); }},
        {"dead", [](Census& of) { return of.dead(); }},
        {"born", [](Census& of) { return of.declared_total("born"); }, &Census::spawns},
        {"polarization", [](Census& of) { return of.alignment().polarization; }},
        {"rotation", [](Census& of) { return of.order().rotation; }},
        {"nearest_distance", [](Census& of) { return of.spacing().mean; }},
        {"median_nearest_distance", [](Census& of) { return of.spacing().median; }},
        {"groups", [](Census& of) { return of.groups(); }, nullptr, &Census::linking},
        {"speed", [](Census& of) { return of.speed(); }},
        {"heading_x", [](Census& of) { return of.alignment().heading[0]; }},
        {"heading_y", [](Census& of) { return of.alignment().heading[1]; }},
        {"heading_z", [](Census& of) { return of.alignment().heading[2]; }, &Census::has_height},
        {"bold_share", [](Census& of) { return of.bold_share(); }, &Census::has_morale},
        {"breaks", [](Census& of) { return of.declared_total("breaks"); }, &Census::has_morale},
        {"shots", [](Census& of) { return of.declared_total("shots"); }, &Census::shoots},
        {"hits", [](Census& of) { return of.declared_total("hits"); }, &Census::shoots},
        time_in<GroupState::polar>(),
        time_in<GroupState::mill>(),
        time_in<GroupState::swarm>(),
        time_in<GroupState::transition>(),
    };
    return all;
}

/// Species, by rising index.
using Members = std::vector<std::size_t>;

std::vector<Members> alliances(const Model& model) {
    std::vector<Members> sides;
    for (std::size_t index = 0; index < model.species.size(); ++index) {
        const Species& species = model.species[index];
        const auto is_ally = [&](std::size_t other) {
            return includes(species.friends, other) ||
                   includes(model.species[other].friends, index) ||
                   (!species.enemies.empty() && model.species[other].enemies == species.enemies);
        };
        Members joined{index};
        for (Members& side : sides) {
            if (std::none_of(side.begin(), side.end(), is_ally)) continue;
            joined.insert(joined.end(), side.begin(), side.end());
            side.clear();
        }
        std::erase(sides, Members{});
        std::sort(joined.begin(), joined.end());
        sides.push_back(joined);
    }
    return sides;
}

void add_infos_of_state(const Census& census, const Subject& subject,
                        std::vector<MetricInfo>& infos) {
    for (const StateVariable& variable : census.shown_state(subject.name)) {
        const std::size_t mean = infos.size();
        for (const char* ending : moment_endings)
            infos.push_back(
                {join_path(subject.name, variable.name) + ending, subject.name, variable.unit});
        if (variable.is_headline) infos[mean].headline = 2;
    }
}

}  // namespace

Sides sides_of(const Model& model) {
    const auto opposes = [&](const Members& attackers, const Members& targets) {
        for (const std::size_t species : attackers)
            for (const std::size_t enemy : model.species[species].enemies)
                if (includes(targets, enemy)) return true;
        return false;
    };
    const std::vector<Members> all = alliances(model);
    Sides sides;
    for (const Members& side : all) {
        const auto fights_it = [&](const Members& other) {
            return other != side && opposes(side, other) && opposes(other, side);
        };
        if (std::none_of(all.begin(), all.end(), fights_it)) continue;
        std::vector<std::string>& names = sides.emplace_back();
        for (const std::size_t species : side) names.push_back(model.species[species].name);
    }
    std::sort(sides.begin(), sides.end());
    return sides;
}

std::vector<MetricInfo> metric_infos_of(const Engine& engine) {
    const std::vector<Species>& species = engine.model.species;
    const bool is_battle =
        engine.model.has_casualties ||
        std::any_of(species.begin(), species.end(), [](const Species& one) { return one.morale; });
    std::vector<MetricInfo> infos;
    for (const Subject& subject : subjects_of(engine)) {
        const Census census(engine, subject);
        for (const Measure& measure : measures()) {
            if (!measure.fits(census)) continue;
            infos.push_back(standard_metric(subject.name, measure.name, is_battle));
            if (measure.method) infos.back().method = (census.*measure.method)();
            if (infos.back().role == MetricInfo::Role::living && census.spawns())
                infos.back().headline = 1;
        }
        add_infos_of_state(census, subject, infos);
    }
    for (const Patch& patch : engine.model.patches)
        for (const char* ending : patch_endings) infos.push_back({patch.name + ending, patch.name});
    std::vector<std::string> standard;
    standard.reserve(infos.size());
    for (const MetricInfo& info : infos) standard.push_back(info.name);
    check_own_metrics(engine.model, standard);
    for (const Script& metric : engine.model.metrics)
        infos.push_back({.name = metric.name, .headline = 1});
    return infos;
}

void measure_engine(const Engine& engine, std::vector<double>& values) {
    for (const Subject& subject : subjects_of(engine)) {
        Census census(engine, subject);
        for (const Measure& measure : measures())
            if (measure.fits(census)) values.push_back(measure.take(census).value_or(NAN));
        for (const StateVariable& variable : census.shown_state(subject.name))
            for (const double value : census.moments_of_state(variable.name))
                values.push_back(value);
    }
    for (const PatchState& patch : engine.state.patches)
        for (const double value : moments_of(patch)) values.push_back(value);
    std::map<std::string, double> known;
    for (const Script& metric : engine.model.metrics)
        values.push_back(own_metric_of(engine, metric.name, known));
}

std::optional<double> metric_of(const Engine& engine, const std::string& name) {
    if (std::map<std::string, double> known; engine.settings.is_set("metrics." + name))
        return defined(own_metric_of(engine, name, known));
    const std::string whose = name.substr(0, name.find('.'));
    for (std::size_t index = 0; index < engine.model.patches.size(); ++index)
        if (engine.model.patches[index].name == whose)
            return moments_of(engine.state.patches[index])[name.ends_with(".sum") ? 1 : 0];
    for (const Subject& subject : subjects_of(engine)) {
        if (subject.name != whose) continue;
        Census census(engine, subject);
        for (const Measure& measure : measures())
            if (name.compare(whose.size() + 1, name.size(), measure.name) == 0)
                return measure.take(census);
        for (const StateVariable& variable : census.shown_state(subject.name))
            for (std::size_t i = 0; i < moment_endings.size(); ++i)
                if (name == join_path(whose, variable.name) + moment_endings[i])
                    return defined(census.moments_of_state(variable.name)[i]);
    }
    throw std::out_of_range("there is no metric " + name);
}

}  // namespace throng
