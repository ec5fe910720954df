#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "throng/simulation/scenery.h"

/// The protocol data units of IEEE 1278.1. Locations are Earth-centered meters, velocities meters a
/// second, and angles radians.
namespace throng::dis {

struct EntityId {
    static constexpr std::uint16_t none = 0;
    static constexpr std::uint16_t all = 65535;
    static constexpr std::uint16_t last_entity = 65533;  ///< 65534 asks for an id

    std::uint16_t site = 0;
    std::uint16_t application = 0;
    std::uint16_t entity = 0;

    bool operator==(const EntityId&) const = default;
    std::uint64_t key() const {
        return std::uint64_t{site} << 32U | std::uint64_t{application} << 16U | entity;
    }
};

struct EntityType {
    // Kinds, and then a platform's domains.
    static constexpr std::uint8_t other = 0;
    static constexpr std::uint8_t platform = 1;
    static constexpr std::uint8_t munition = 2;
    static constexpr std::uint8_t life_form = 3;
    static constexpr std::uint8_t expendable = 8;
    static constexpr std::uint8_t land = 1;
    static constexpr std::uint8_t air = 2;
    static constexpr std::uint8_t space = 5;

    std::uint8_t kind = 0;
    std::uint8_t domain = 0;
    std::uint16_t country = 0;
    std::uint8_t category = 0;
    std::uint8_t subcategory = 0;
    std::uint8_t specific = 0;
    std::uint8_t extra = 0;

    bool operator==(const EntityType&) const = default;
};

/// A ballistic munition against personnel, of no country or caliber.
inline constexpr EntityType small_arms{EntityType::munition, 8, 0, 2};

enum class Force : std::uint8_t { other, friendly, opposing, neutral };

/// Of a life form.
enum class Posture : std::uint32_t {
    unspecified = 0,
    standing = 1,
    walking = 2,
    running = 3,
    kneeling = 4,
    prone = 5,
    crawling = 6,
    swimming = 7,
    squatting = 11,
    crouching = 12,
    surrendering = 14,
    detained = 15,
};

/// Bits of an entity's appearance.
namespace appearance {
inline constexpr std::uint32_t destroyed = 3U << 3U;
inline constexpr std::uint32_t posture_shift = 16;
inline constexpr std::uint32_t frozen = 1U << 21U;
inline constexpr std::uint32_t deactivated = 1U << 23U;
}  // namespace appearance

/// Fixed or Rotating; a constant rate of Position or of Velocity; World or Body axes.
enum class Reckoning : std::uint8_t { other, still, fpw, rpw, rvw, fvw, fpb, rpb, rvb, fvb };

/// What dead reckoning starts from.
struct Kinematics {
    Reckoning reckoning = Reckoning::other;
    Point location{};
    Point velocity{};
    Point orientation{};  ///< psi, theta, phi
    Point acceleration{};
    Point angular_velocity{};  ///< about the body's axes

    bool operator==(const Kinematics&) const = default;
};

struct EntityState {
    EntityId id;
    std::uint8_t force = 0;
    std::uint8_t records = 0;  ///< variable parameters, which are skipped and never sent
    EntityType type;
    Kinematics motion;
    std::uint32_t appearance = 0;
    std::array<char, 11> marking{};

    bool operator==(const EntityState&) const = default;
};

/// The fields of an Entity State that change often.
struct EntityUpdate {
    EntityId id;
    Point velocity{};
    Point location{};
    Point orientation{};
    std::uint32_t appearance = 0;
};

/// What Fire and Detonation share.
struct Warfare {
    static constexpr std::uint16_t kinetic = 5000;  ///< the first of a thousand warheads

    EntityId shooter;
    EntityId target;
    EntityId munition;
    EntityId event;
    EntityType munition_type;
    std::uint16_t warhead = 0;  ///< only of a munition
    Point location{};
    Point velocity{};

    bool operator==(const Warfare&) const = default;
};

struct Fire : Warfare {
    double range = 0;  ///< meters

    bool operator==(const Fire&) const = default;
};

struct Detonation : Warfare {
    // Results.
    static constexpr std::uint8_t entity_impact = 1;
    static constexpr std::uint8_t ground_impact = 3;
    static constexpr std::uint8_t near_ground = 4;
    static constexpr std::uint8_t dud = 6;
    static constexpr std::uint8_t armor_piercing_hit = 10;
    static constexpr std::uint8_t first_kill = 26;  ///< "kill with fragment type 1"
    static constexpr std::uint8_t first_miss = 31;
    static constexpr std::uint8_t end_game_miss = 32;
    static constexpr std::uint8_t last_miss = 33;

    std::uint8_t result = 0;
    std::uint8_t records = 0;  ///< variable parameters, which are skipped and never sent

    bool operator==(const Detonation&) const = default;
};

/// Start/Resume or Stop/Freeze.
struct Request {
    static constexpr std::uint8_t termination = 2;

    bool starts = false;
    EntityId sender;
    EntityId receiver;
    double when = 0;          ///< seconds since 1970, UTC
    std::uint8_t reason = 0;  ///< of a stop
    std::uint32_t request = 0;
};

struct Acknowledge {
    EntityId sender;
    EntityId receiver;
    bool is_of_start = false;  ///< else of a stop
    bool complies = false;
    std::uint32_t request = 0;
};

struct Header {
    std::uint8_t version = 7;
    std::uint8_t exercise = 1;
    std::uint32_t timestamp = 0;  ///< see timestamp_at()
    // Encoding sets these itself.
    std::uint8_t type = 0;
    std::uint8_t family = 0;
    std::uint16_t length = 0;
    std::uint8_t status = 0;
};

/// Why a PDU is dropped.
enum class Fault { too_short, too_long, unknown_version, unknown_type, not_finite };

struct Pdu {
    Header header;
    std::variant<Fault, EntityState, EntityUpdate, Fire, Detonation, Request, Acknowledge> body;
};

}  // namespace throng::dis
