#include "throng/dis/gateway/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng::dis {
namespace {

constexpr std::size_t applications_a_species = 100;

std::string path_of(const std::string& species, const char* key) {
    return "species." + species + "." + key;
}

Geodesy read_origin(const Settings& settings) {
    if (const Value& model = settings.get("model"); model.text() != "agents") {
        settings.refuse("model", fmt::format("only the model \"agents\" can join a distributed "
                                             "simulation, not {}",
                                             to_toml(model)));
    }
    const Value& origin = settings.get("dis.origin");
    const Value::List& parts = origin.list();
    const auto part = [&](std::size_t i) { return i < parts.size() ? parts[i].number() : 0; };
    if (parts.size() < 2 || parts.size() > 3 || std::abs(part(0)) > 90 || std::abs(part(1)) > 180 ||
        std::abs(part(2)) > 1e5) {
        settings.refuse("dis.origin",
                        "expected a latitude within ±90, a longitude within ±180 and, if liked, a "
                        "height within ±100000 meters, not " +
                            to_toml(origin));
    }
    return {part(0), part(1), part(2)};
}

EntityType read_type(const Settings& settings, const SpeciesFrame& species) {
    const std::string path = path_of(species.name, "entity_type");
    const Value& given = settings.get(path);
    if (given.is_none()) {
        constexpr std::uint8_t subsurface = 4;
        if (species.figure == Glyph::marker) return {EntityType::life_form, EntityType::land};
        return {EntityType::life_form,
                species.figure == Glyph::bird ? EntityType::air : subsurface};
    }
    const std::vector<std::string> words = split(given.text(), ':');
    std::array<std::uint16_t, 7> parts{};
    bool is_right = words.size() == parts.size();
    for (std::size_t i = 0; is_right && i < parts.size(); ++i) {
        const char* end = words[i].data() + words[i].size();
        const auto read = std::from_chars(words[i].data(), end, parts[i]);
        is_right = read.ec == std::errc() && read.ptr == end && (i == 2 || parts[i] <= UINT8_MAX);
    }
    if (!is_right) {
        settings.refuse(path,
                        "expected seven whole numbers as in \"3:1:225:1:32:1:0\", each up to 255 "
                        "but the third up to 65535, not " +
                            to_toml(given));
    }
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(parts[i]); };
    return {byte(0), byte(1), parts[2], byte(3), byte(4), byte(5), byte(6)};
}

Force read_force(const Settings& settings, const SpeciesFrame& frame) {
    const std::string& species = frame.name;
    if (const Value& force = settings.get(path_of(species, "force")); !force.is_none()) {
        constexpr std::array names{"other", "friendly", "opposing", "neutral"};
        return static_cast<Force>(std::find(names.begin(), names.end(), force.text()) -
                                  names.begin());
    }
    if (frame.hunts) return Force::opposing;
    for (const std::string& other : settings.names("species")) {
        const Value::List& enemies = settings.get(path_of(other, "enemies")).list();
        if (std::count(enemies.begin(), enemies.end(), Value(species)) > 0) return Force::opposing;
        if (!enemies.empty()) break;
    }
    return Force::friendly;
}

/// Programs that share a scenario, and own different species of it, thus get different numbers.
std::uint16_t read_application(const Settings& settings, const std::vector<Role>& roles) {
    if (const Value& given = settings.get("dis.application"); !given.is_none())
        return static_cast<std::uint16_t>(given.whole());
    const auto is_local = [](const Role& role) { return !role.is_remote; };
    const std::size_t place = std::find_if(roles.begin(), roles.end(), is_local) - roles.begin();
    return static_cast<std::uint16_t>(1 + applications_a_species * place);
}

}  // namespace

Setup::Setup(const Simulation& simulation, double steps_per_second)
    : geodesy(read_origin(simulation.settings())), step_seconds(1 / steps_per_second) {
    const Settings& settings = simulation.settings();
    const Frame frame = simulation.frame();
    world = World::of(frame.scenery);
    terrain = frame.scenery.terrain;
    meters_per_unit = frame.meters_per_unit;
    if (const double reach = world.longest_side() * meters_per_unit; reach > Geodesy::max_reach) {
        settings.refuse("world.size",
                        fmt::format("at {} meters a unit, a side is {:.6g} km long; the most for "
                                    "DIS is {} km",
                                    meters_per_unit, reach / 1000, Geodesy::max_reach / 1000));
    }
    for (const SpeciesFrame& species : frame.species) {
        roles.push_back({species.name, settings.get(path_of(species.name, "source")) == "dis",
                         read_force(settings, species), read_type(settings, species)});
    }

    const auto get = [&](const char* key) { return settings.get(join_path("dis", key)); };
    header.version = static_cast<std::uint8_t>(get("version").whole());
    header.exercise = static_cast<std::uint8_t>(get("exercise").whole());
    site = static_cast<std::uint16_t>(get("site").whole());
    application = read_application(settings, roles);
    wait_for = WaitFor::nothing;
    if (get("wait_for") == "entity") wait_for = WaitFor::entity;
    if (get("wait_for") == "start") wait_for = WaitFor::start;
    heartbeat = get("heartbeat").number();
    timeout = get("timeout").number();
    stationary_timeout = get("stationary_timeout").number();
    position_threshold = get("position_threshold").number();
    angle_threshold = get("angle_threshold").number();
    kill_radius = get("kill_radius").number();
    max_entities = static_cast<std::size_t>(get("max_entities").whole());
    bundles = get("bundle").flag();
}

Spot Setup::spot_of(const Point& position) const {
    Point local = times(position, meters_per_unit);
    if (terrain) local[2] = ground_height(position);
    return geodesy.to_earth(local);
}

double Setup::ground_height(const Point& position) const {
    if (!terrain || !std::isfinite(position[0] + position[1])) return 0;
    const Raster& heights = terrain->heights;
    const Point share{position[0] / world.size[0], position[1] / world.size[1]};
    const double column = std::clamp(share[0] * heights.width - 0.5, 0.0, heights.width - 1.0);
    const double row = std::clamp((1 - share[1]) * heights.height - 0.5, 0.0, heights.height - 1.0);
    double sum = 0;
    double weights = 0;
    for (const double x : {std::floor(column), std::floor(column) + 1}) {
        for (const double y : {std::floor(row), std::floor(row) + 1}) {
            const double weight = (1 - std::abs(x - column)) * (1 - std::abs(y - row));
            if (weight <= 0) continue;
            const double height = heights.values[static_cast<std::size_t>(y * heights.width + x)];
            if (!std::isfinite(height)) continue;
            sum += weight * height;
            weights += weight;
        }
    }
    return weights > 0 ? sum / weights : 0;
}

}  // namespace throng::dis
