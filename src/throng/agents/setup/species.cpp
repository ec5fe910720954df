#include "throng/agents/setup/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "throng/agents/scripts/reading.h"
#include "throng/core/text.h"

namespace throng {
namespace {

/// Positions have 31 or 32 bits, which leaves a length of a 10^7th of the world over 200 counts.
void check_resolvable(const Settings& settings, const std::string& path, const World& world,
                      double largest = 0) {
    const double length = settings.get(path).is_number() ? settings.get(path).number() : largest;
    const bool is_zero = length == 0 || (length == largest && largest <= 1e-30F);  // see Variation
    if (is_zero || length * 1e7 >= world.longest_side()) return;
    settings.refuse(path,
                    fmt::format("{} is too small for a world of {}; give at least {} (a 10^7th "
                                "of it), or a smaller world",
                                length, world.longest_side(), world.longest_side() / 1e7));
}

/// For a range that is no parameter, but the largest of a rule's zones. The margin is a float's.
void check_range(const RuleSource& source, const Senses& senses) {
    const double least = source.world.longest_side() / 1e7;
    if (senses.range >= least * (1 - 1e-6)) return;
    source.settings.refuse(source.table,
                           fmt::format("its zones end at {}; let one reach at least {} (a 10^7th "
                                       "of the world)",
                                       senses.range, least));
}

/// The species that a list names, sorted. A species called "friends" or "enemies" means itself.
std::vector<std::size_t> members_of(const Settings& settings, const Model& model,
                                    const Species& own, const Value& list) {
    std::set<std::size_t> members;
    for (const Value& name : list.list()) {
        if (settings.has_table("species." + name.text())) {
            members.insert(model.index_of(name.text()));
        } else {
            const auto& side = name.text() == "friends" ? own.friends : own.enemies;
            members.insert(side.begin(), side.end());
        }
    }
    return {members.begin(), members.end()};
}

void read_sides(const Settings& settings, const Model& model, Species& species) {
    Value::List friends = settings.get(species.path("friends")).list();
    friends.emplace_back(species.name);
    species.friends = members_of(settings, model, species, friends);
    species.enemies = members_of(settings, model, species, settings.get(species.path("enemies")));
    for (const std::size_t enemy : species.enemies) {
        if (!includes(species.friends, enemy)) continue;
        settings.refuse(species.path("enemies"),
                        fmt::format("{} cannot be both friend and enemy; a species is always its "
                                    "own friend",
                                    to_toml(model.species[enemy].name)));
    }
}

/// Velocities come first among a species' state, as the hash has them.
StateVector declare_velocity(const Settings& settings, const World& world, Species& species) {
    if (settings.get(species.path("motion")) != Value("free") && !species.is_driven) return {};
    const double longest = world.shortest_side() / 2;
    return species.state.add_vector(
        {.name = "velocity", .unit = "world units a step", .range = {-longest, longest}},
        world.dimensions);
}

void read_motion(const RuleSource& source, Species& species) {
    const Settings& settings = source.settings;
    const World& world = source.world;
    const std::string speed = species.path("speed");
    check_moods(settings, species, speed);
    species.first_motion_variation = source.first_variation;
    species.motion = source.read(motion_fields());
    const bool by_moods = has_moods(*settings.find(speed), settings.get(speed));
    const auto& [bold, timid] = species.motion.speed;
    check_resolvable(settings, by_moods ? speed + ".bold" : speed, world, bold.largest);
    check_resolvable(settings, by_moods ? speed + ".timid" : speed, world, timid.largest);
}

void add_morale(const RuleSource& source, const Model& model, Species& species) {
    check_resolvable(source.settings, source.path("width"), source.world);
    const Morale& morale = species.morale.emplace(read_morale(source));
    for (const bool of_friends : {true, false}) {
        std::map<float, std::vector<std::size_t>> by_presence;
        for (const std::size_t other : of_friends ? species.friends : species.enemies)
            by_presence[model.species[other].presence].push_back(other);
        for (const auto& [presence, members] : by_presence)
            species.rules.push_back(
                {headcount_rule(morale, of_friends ? morale.friend_sum : morale.enemy_sum,
                                presence),
                 source.table, nullptr, true, members});
    }
}

void add_rule(const RuleSource& source, const RuleType& type, Model& model, std::size_t own) {
    const Settings& settings = source.settings;
    Species& species = model.species[own];
    for (const Parameter& parameter : type.section.parameters)
        check_moods(settings, species, source.path(parameter.name));
    Rule rule{type.bind(source), source.table, &type};
    species.hunts = species.hunts || rule.hunts;
    rule.first_variation = source.first_variation;
    for (const Parameter& parameter : type.section.parameters) {
        if (parameter.range == positive_distance)
            check_resolvable(settings, source.path(parameter.name), model.world);
        if (parameter.kind != Kind::species) continue;
        const Value& list = source.get(parameter.name);
        rule.whom = list.is_none() ? std::vector{own} : members_of(settings, model, species, list);
    }
    if (rule.senses) {
        check_range(source, *rule.senses);
        rule.least_cosine = static_cast<float>(cos_sin(rule.senses->field_of_view / 720.0).cos);
    }
    if ((rule.senses || rule.potential) && rule.whom.empty() && !rule.acts_alone) return;
    species.is_carried = species.is_carried || rule.carries;
    species.rules.push_back(std::move(rule));
}

/// The tables of one species that fit a rule's pattern.
std::vector<std::string> tables_of(const Settings& settings, const Species& species,
                                   const RuleType& type) {
    const std::vector<std::string> pattern = split(type.section.pattern, '.');
    const std::string table = species.path(pattern[2]);
    if (!settings.has_table(table)) return {};
    if (pattern.size() == 3) return {table};
    std::vector<std::string> tables = settings.names(table);
    for (std::string& name : tables) name = join_path(table, name);
    return tables;
}

/// Keeps a rounded move below half the counts too.
constexpr double move_margin = 1 + 1e-5;

struct Longest {
    double wish = 0;
    double drift = 0;
    double speed = 0;
};

Longest longest_of(const Settings& settings, const Species& species) {
    const double downhill = settings.is_set("terrain.heights") ? 1.2 : 1;
    Longest longest{.speed = species.motion.speed.largest() * downhill};
    for (const Rule& rule : species.rules)
        if (!rule.feeds_morale) (rule.carries ? longest.drift : longest.wish) += rule.longest;
    return longest;
}

/// A longer move could not be told from one the other way round the world.
void check_longest_move(const Settings& settings, const World& world, const Species& species) {
    const auto [wish, drift, speed] = longest_of(settings, species);
    const bool is_free = species.motion.is_free != 0;
    const double own = speed * (is_free ? wish : 1);
    const double half = world.shortest_side() / 2;
    if ((own + drift) * move_margin < half) return;
    for (const Rule& rule : species.rules) {
        if (!is_free || rule.why_long.empty() || 2 * rule.longest < wish || speed >= half) continue;
        settings.refuse(rule.table,
                        fmt::format("in free motion this can make a move of {:.6g}, which must be "
                                    "shorter than half the world, {}; {}",
                                    own, half, rule.why_long));
    }
    settings.refuse(
        species.path(drift > own ? "flow" : "speed"),
        fmt::format("a move of {:.6g}{} must be shorter than half the world, which is {}{}",
                    own + drift, is_free ? " (the speed times all weights)" : "", half,
                    species.variations.empty()
                        ? ""
                        : "; of a value that differs by agent, the largest possible counts"));
}

}  // namespace

void check_moods(const Settings& settings, const Species& species, const std::string& path) {
    if (species.morale || !has_moods(*settings.find(path), settings.get(path))) return;
    settings.refuse(path, fmt::format("only a species with moods can have this; add [{}], or give "
                                      "one number",
                                      species.path("morale")));
}

float longest_move(const Settings& settings, const World& world, const Species& species) {
    const double room =
        world.shortest_side() / 2 / move_margin - longest_of(settings, species).drift;
    return static_cast<float>(room / (settings.is_set("terrain.heights") ? 1.2 : 1));
}

bool is_driven(const Settings& settings, const std::string& species) {
    const std::string path = "species." + species + ".source";
    return settings.find(path) != nullptr && settings.is_set(path) &&
           settings.get(path) != Value("local");
}

double room_in_wish(const Settings& settings, const World& world, const Species& species) {
    const auto [wish, drift, speed] = longest_of(settings, species);
    if (species.motion.is_free == 0 || speed == 0) return INFINITY;
    return (world.shortest_side() / 2 / move_margin - drift) / speed - wish;
}

void read_species(const Settings& settings, const EnvironmentFiles& files, Model& model,
                  std::size_t index) {
    Species& species = model.species[index];
    species.is_driven = is_driven(settings, species.name);
    if (species.is_driven) model.driven_species |= std::uint64_t{1} << index;
    read_sides(settings, model, species);
    parse_scripts(settings, species);
    const auto source = [&](const std::string& table) {
        return RuleSource{settings,
                          model.world,
                          files,
                          table,
                          species.state,
                          model.accumulators,
                          species.variations,
                          species.scripted_paths};
    };
    const StateVector velocity = declare_velocity(settings, model.world, species);
    if (const std::string table = species.path("morale"); settings.has_table(table))
        add_morale(source(table), model, species);
    read_motion(source("species." + species.name), species);
    species.motion.velocity = velocity;
    for (const RuleType& type : *model.catalog)
        for (const std::string& table : tables_of(settings, species, type))
            add_rule(source(table), type, model, index);
    declare_scripted(source("species." + species.name), species);
    check_longest_move(settings, model.world, species);
}

}  // namespace throng
