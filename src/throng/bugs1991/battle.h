#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "throng/bugs1991/kernel.h"
#include "throng/bugs1991/rules.h"
#include "throng/core/bytes.h"
#include "throng/simulation/edit.h"

namespace throng::bugs1991 {

enum class Mood : std::uint8_t { dead, timid, bold };

struct Bug {
    std::uint32_t id = 0;
    std::array<double, 2> position{};  ///< cells, from 0 to the grid's side
    Mood mood = Mood::timid;

    // Of its last move. They are only shown and measured.
    std::array<double, 2> heading{1, 0};
    double last_speed = 0;
};

struct Side {
    const char* name;
    std::uint32_t color;
    std::vector<Bug> bugs;  ///< by rising id, the dead included
    std::uint32_t next_id = 0;
    std::uint64_t breaks = 0;
};

inline constexpr std::size_t black = 0;
inline constexpr std::size_t white = 1;

struct Battle {
    /// With nobody in it.
    explicit Battle(const Settings& given);

    Settings settings;
    Rules rules;
    Kernel like;
    Kernel unlike;
    std::int64_t step = 0;
    std::array<Side, 2> sides{{{"black", 0x000000}, {"white", 0xffffff}}};
};

Battle start_battle(const Settings& settings);

/// For each side, the cells at which its agents enter the fields.
using Sources = std::array<std::vector<Cell>, 2>;

void find_sources(const Battle& battle, Sources& sources);

/// An agent's reading of its own side's like field, and of the other side's unlike field.
struct Senses {
    Reading friends;
    Reading enemies;
};

Senses sense(const Battle& battle, const Sources& sources, std::size_t side, const Bug& bug);

/// The two parts of a move, in cells.
struct Pulls {
    std::array<double, 2> friends{};
    std::array<double, 2> enemies{};
};

Pulls pulls_on(const Rules& rules, const Senses& senses, bool is_bold);

/// `sources` is scratch memory.
void take_step(Battle& battle, Sources& sources);

/// Throws InputError and changes nothing if the edit cannot act. Added agents are timid.
void apply_edit(Battle& battle, const Edit& edit);

/// See Simulation::check.
void check_change(const Battle& battle, const Change& change);

void save_battle(const Battle& battle, ByteWriter& writer);

/// Throws InputError for damage, or for a version that this release does not read.
Battle load_battle(const Settings& settings, ByteReader& reader);

/// Of all that is saved.
std::uint64_t hash_of(const Battle& battle);

}  // namespace throng::bugs1991
