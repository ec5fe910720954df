#include "throng/experiment/report/outcomes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/experiment/plan.h"
#include "throng/measure/group_state.h"

namespace throng::report {
namespace {

using Names = std::vector<std::string>;
using Row = std::vector<double>;

constexpr std::size_t max_default_events = 4;
constexpr std::size_t max_sides = 5;

std::size_t index_in(const Names& names, const std::string& name) {
    return static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
}

Names texts_at(const Settings& settings, const std::string& path) {
    Names texts;
    if (settings.find(path) == nullptr || !settings.has_table(parent_path(path))) return texts;
    if (const Value& list = settings.get(path); list.is_list())
        for (const Value& item : list.list()) texts.push_back(item.text());
    return texts;
}

/// What adds up over a run is read at its end, and all else as its mean.
std::string heading_for(const std::string& metric, const Experiment& experiment) {
    const bool adds_up = has_word({"alive", "dead", "breaks"}, last_key(metric));
    const bool has_mean = experiment.hold > 0 || experiment.settings.get("steps").whole() > 0;
    return (adds_up || !has_mean ? "final." : "mean.") + metric;
}

Names default_metrics(const Settings& settings, const Names& all) {
    Names chosen = texts_at(settings, "studio.plots");
    std::erase_if(chosen, [&](const std::string& metric) { return !has_word(all, metric); });
    if (!chosen.empty()) return chosen;
    const bool has_morale = std::any_of(all.begin(), all.end(), [](const std::string& metric) {
        return last_key(metric) == "bold_share";
    });
    for (const std::string& kind :
         has_morale ? Names{"alive", "bold_share"} : Names{"polarization", "nearest_distance"})
        for (const std::string& metric : all)
            if (last_key(metric) == kind && chosen.size() < 4) chosen.push_back(metric);
    if (chosen.empty() && !all.empty()) chosen.push_back(all.front());
    return chosen;
}

void add_topic(Agenda& agenda, Topic topic, const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
        topic.outcomes.push_back(agenda.outcomes.size());
        agenda.outcomes.push_back(outcome);
    }
    agenda.topics.push_back(std::move(topic));
}

Outcome column_outcome(const std::string& heading, const Names& headings) {
    const std::string name = heading.substr(heading.find('.') + 1);
    return {.name = heading,
            .label = heading.starts_with("final.") ? name + " at the end" : "mean " + name,
            .brief = name,
            .metric = name,
            .of = [column = index_in(headings, heading)](const Row& row) { return row[column]; }};
}

void add_event(Agenda& agenda, const std::string& heading, const Names& headings) {
    const Outcome column = column_outcome(heading, headings);
    const std::string name = "“" + column.brief + "”";
    const auto is_undecided =
        [at = index_in(headings, "undecided." + column.brief)](const Row& row) {
            return at < row.size() && !std::isnan(row[at]);
        };
    const auto fires = [is_undecided, step = column.of](const Row& row) {
        if (is_undecided(row)) return std::numeric_limits<double>::quiet_NaN();
        return std::isnan(step(row)) ? 0.0 : 1.0;
    };
    add_topic(agenda, {Topic::Kind::event, "The event " + name},
              {{.name = heading + "-share",
                .label = "the share of runs in which " + name + " fires",
                .brief = "share of runs",
                .is_share = true,
                .of = fires},
               {.name = heading,
                .label = "the step of " + name + " where it fires",
                .brief = "step",
                .of = column.of},
               {.name = heading + "-undecided",
                .label = "the share of runs in which " + name + " is undecided",
                .brief = "share of runs",
                .is_share = true,
                .of = [is_undecided](const Row& row) { return is_undecided(row) ? 1 : 0; }}});
}

void add_states(Agenda& agenda, const std::string& species, const Names& headings) {
    std::vector<Outcome> shares;
    for (const GroupState state : group_states) {
        const std::string heading = "mean." + species + "." + name_of(state);
        if (!has_word(headings, heading)) return;
        shares.push_back(column_outcome(heading, headings));
    }
    add_topic(agenda, {Topic::Kind::states, species}, shares);
}

using Columns = std::vector<std::size_t>;

double sum_of(const Row& row, const Columns& columns) {
    double total = 0;
    for (const std::size_t column : columns) total += row[column] > 0 ? row[column] : 0;
    return total;
}

/// `alive` is by side. For a draw, the number of sides.
std::size_t winner_of(const Row& row, const std::vector<Columns>& alive, const Columns& dead) {
    const std::size_t draw = alive.size();
    std::size_t best = draw;
    double most = -1;
    for (std::size_t side = 0; side < alive.size(); ++side) {
        const double count = sum_of(row, alive[side]);
        if (count >= most) best = count > most ? side : draw;
        most = std::max(most, count);
    }
    return sum_of(row, dead) > 0 ? best : draw;
}

void add_wins(Agenda& agenda, const std::vector<Names>& sides, const Names& headings) {
    std::vector<Columns> alive(sides.size());
    Columns dead;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (const std::string& species : sides[side]) {
            alive[side].push_back(index_in(headings, "final." + species + ".alive"));
            dead.push_back(index_in(headings, "final." + species + ".dead"));
        }
    }
    std::vector<Outcome> shares;
    for (std::size_t side = 0; side <= sides.size(); ++side) {
        const bool is_draw = side == sides.size();
        const std::string name = is_draw ? "" : join_words(sides[side], "and");
        shares.push_back(
            {.name = is_draw ? "draws" : "wins." + sides[side].front(),
             .label = is_draw ? "the share of draws" : "the share of wins for " + name,
             .brief = is_draw ? "draw" : name,
             .is_share = true,
             .of = [=](const Row& row) { return winner_of(row, alive, dead) == side ? 1 : 0; }});
    }
    add_topic(agenda, {Topic::Kind::wins, "Who wins"}, shares);
}

/// Friends are on one side, and so are those who have the same enemies.
std::vector<Names> alliances(const Settings& settings, const Names& all_species) {
    const auto named = [&](const std::string& species, const char* key) {
        const Names names = texts_at(settings, "species." + species + "." + key);
        return std::set<std::string>(names.begin(), names.end());
    };
    std::vector<Names> sides;
    for (const std::string& species : all_species) {
        const auto enemies = named(species, "enemies");
        const auto is_ally = [&](const std::string& other) {
            return named(species, "friends").contains(other) ||
                   named(other, "friends").contains(species) ||
                   (!enemies.empty() && named(other, "enemies") == enemies);
        };
        Names joined{species};
        for (Names& side : sides) {
            if (std::none_of(side.begin(), side.end(), is_ally)) continue;
            joined.insert(joined.end(), side.begin(), side.end());
            side.clear();
        }
        std::erase(sides, Names{});
        std::sort(joined.begin(), joined.end());
        sides.push_back(joined);
    }
    return sides;
}

bool opposes(const Settings& settings, const Names& hunters, const Names& hunted) {
    for (const std::string& species : hunters)
        for (const std::string& enemy : texts_at(settings, "species." + species + ".enemies"))
            if (has_word(hunted, enemy)) return true;
    return false;
}

/// The side that an axis changes comes first, since the question is about it.
void put_varied_first(std::vector<Names>& sides, const std::vector<Axis>& axes) {
    std::stable_partition(sides.begin(), sides.end(), [&](const Names& side) {
        for (const Axis& axis : axes)
            for (const std::string& species : side)
                if (axis.name.starts_with("species." + species + ".")) return true;
        return false;
    });
}

}  // namespace

std::vector<Names> sides_of(const Settings& settings, const Measures& measures) {
    Names counted;
    for (const std::string& metric : measures.metrics) {
        if (last_key(metric) == "alive" &&
            has_word(measures.metrics, parent_path(metric) + ".dead"))
            counted.push_back(parent_path(metric));
    }
    std::vector<Names> sides;
    if (settings.find("species.any.enemies") == nullptr) {
        // Where a model lets nobody choose enemies, those with morale are each other's.
        for (const std::string& name : counted)
            if (has_word(measures.metrics, name + ".bold_share")) sides.push_back({name});
    } else {
        std::erase_if(counted,
                      [&](const auto& name) { return !settings.has_table("species." + name); });
        const std::vector<Names> all = alliances(settings, counted);
        std::copy_if(all.begin(), all.end(), std::back_inserter(sides), [&](const Names& side) {
            return std::any_of(all.begin(), all.end(), [&](const Names& other) {
                return other != side && opposes(settings, side, other) &&
                       opposes(settings, other, side);
            });
        });
    }
    std::sort(sides.begin(), sides.end());
    if (sides.size() < 2 || sides.size() > max_sides) sides.clear();
    return sides;
}

Names chosen_headings(const Experiment& experiment, const Measures& measures) {
    const Names headings = measures.headings();
    const bool is_own = !experiment.metrics.empty();
    Names chosen;
    for (const std::string& name :
         is_own ? experiment.metrics : default_metrics(experiment.settings, measures.metrics)) {
        const std::string heading =
            has_word(measures.metrics, name) ? heading_for(name, experiment) : name;
        if (!has_word(headings, heading)) {
            Names known = measures.metrics;
            known.insert(known.end(), headings.begin(), headings.end());
            const std::string near = nearest_word(name, known);
            throw InputError("metrics: nothing called '" + name + "' is measured; " +
                             suggest(name, near.empty() ? measures.metrics : Names{near}));
        }
        if (!has_word(chosen, heading)) chosen.push_back(heading);
    }
    // An event that fires by the clock tells nothing.
    const std::size_t most = is_own ? 0 : chosen.size() + max_default_events;
    for (const std::string& event : measures.events)
        if (chosen.size() < most && experiment.settings.is_set("events." + event + ".when"))
            chosen.push_back("events." + event);
    return chosen;
}

std::string yardstick_of(const std::string& metric, const Experiment& experiment) {
    const Settings& settings = experiment.settings;
    const std::string species = "species." + parent_path(metric);
    if (last_key(metric) != "groups" || settings.find(species + ".group_distance") == nullptr)
        return "";
    if (!settings.has_table(species)) return " (linked within its members’ longest group_distance)";
    const bool is_given = settings.is_set(species + ".group_distance");
    const std::string path = species + (is_given ? ".group_distance" : ".body_length");
    // A formula, or a value of another species, may follow an axis too.
    const Plan plan(experiment);
    const auto at = [&](std::int64_t run) { return plan.settings_of(run).get(path); };
    const Value length = at(0);
    const bool moves = !(length == at(plan.runs() - 1)) ||
                       std::any_of(experiment.axes.begin(), experiment.axes.end(),
                                   [&](const Axis& axis) { return has_word(axis.paths, path); });
    if (moves)
        return fmt::format(" (linked within a distance that varies with {})", last_key(path));
    if (is_given) return fmt::format(" (linked within {:.6g})", length.number());
    if (length.is_none()) return " (linked within four body lengths)";
    return fmt::format(" (linked within four body lengths, {:.6g})", 4 * length.number());
}

Agenda make_agenda(const Experiment& experiment, const Measures& measures) {
    const Names headings = measures.headings();
    Agenda agenda;
    Names ordered;  // the species whose order is shown
    for (const std::string& heading : chosen_headings(experiment, measures)) {
        if (heading.starts_with("events.")) {
            add_event(agenda, heading, headings);
            continue;
        }
        Outcome outcome = column_outcome(heading, headings);
        outcome.label += yardstick_of(outcome.metric, experiment);
        add_topic(agenda, {Topic::Kind::metric, outcome.label}, {outcome});
        const std::string species = parent_path(outcome.metric);
        if (has_word({"polarization", "rotation", "polar", "mill", "swarm"}, last_key(heading)) &&
            !has_word(ordered, species))
            ordered.push_back(species);
    }
    if (experiment.axes.size() > 1)
        for (const std::string& species : ordered) add_states(agenda, species, headings);
    std::vector<Names> sides = sides_of(experiment.settings, measures);
    if (!sides.empty()) {
        put_varied_first(sides, experiment.axes);
        add_wins(agenda, sides, headings);
        if (agenda.topics.front().kind != Topic::Kind::event)
            std::rotate(agenda.topics.begin(), agenda.topics.end() - 1, agenda.topics.end());
    }
    return agenda;
}

}  // namespace throng::report
