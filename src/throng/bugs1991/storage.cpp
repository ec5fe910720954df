#include "throng/bugs1991/battle.h"

#include <fmt/core.h>

#include <cmath>

#include "throng/core/error.h"
#include "throng/core/hash.h"

namespace throng::bugs1991 {
namespace {

constexpr std::uint32_t state_version = 1;

void put_bug(ByteWriter& writer, const Bug& bug) {
    writer.put(bug.id);
    writer.put_array(bug.position.data(), 2);
    writer.put(static_cast<std::uint8_t>(bug.mood));
    writer.put_array(bug.heading.data(), 2);
    writer.put(bug.last_speed);
}

Bug get_bug(ByteReader& reader, int grid) {
    Bug bug{reader.get<std::uint32_t>()};
    reader.get_array(bug.position.data(), 2);
    for (const double coordinate : bug.position)
        require_intact(coordinate >= 0 && coordinate <= grid, "an agent is outside the world");
    bug.mood = static_cast<Mood>(reader.get<std::uint8_t>());
    require_intact(bug.mood <= Mood::bold, "a mood is unknown");
    reader.get_array(bug.heading.data(), 2);
    const auto [x, y] = bug.heading;
    require_intact(std::abs(x * x + y * y - 1) < 1e-9, "a heading is no unit vector");
    bug.last_speed = reader.get<double>();
    require_intact(bug.last_speed >= 0 && bug.last_speed < 2, "a speed is out of range");
    return bug;
}

void get_side(ByteReader& reader, int grid, Side& side) {
    side.next_id = reader.get<std::uint32_t>();
    side.breaks = reader.get<std::uint64_t>();
    const auto count = reader.get<std::uint64_t>();
    require_intact(count <= most_bugs, "a side has too many agents");
    while (side.bugs.size() < count) {
        const Bug bug = get_bug(reader, grid);
        require_intact(bug.id < side.next_id, "an id is too high");
        require_intact(side.bugs.empty() || side.bugs.back().id < bug.id,
                       "the ids are out of order");
        side.bugs.push_back(bug);
    }
}

}  // namespace

void save_battle(const Battle& battle, ByteWriter& writer) {
    writer.put(state_version);
    writer.put(battle.step);
    for (const Side& side : battle.sides) {
        writer.put(side.next_id);
        writer.put(side.breaks);
        writer.put<std::uint64_t>(side.bugs.size());
        for (const Bug& bug : side.bugs) put_bug(writer, bug);
    }
}

Battle load_battle(const Settings& settings, ByteReader& reader) {
    const auto version = reader.get<std::uint32_t>();
    if (version != state_version) {
        throw InputError(fmt::format(
            "the saved state has version {}, and this throng reads version {}; use a newer throng",
            version, state_version));
    }
    Battle battle(settings);
    battle.step = reader.get<std::int64_t>();
    require_intact(battle.step >= 0 && battle.step <= UINT32_MAX, "the step is out of range");
    for (Side& side : battle.sides) get_side(reader, battle.rules.grid, side);
    return battle;
}

std::uint64_t hash_of(const Battle& battle) {
    std::uint64_t hash = 0;
    ByteWriter writer([&](std::string_view bytes) { hash = mix(hash, hash_text(bytes)); });
    save_battle(battle, writer);
    return hash;
}

}  // namespace throng::bugs1991
