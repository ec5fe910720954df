#pragma once

#include <string>

#include "throng/dis/gateway/big_endian.h"
#include "throng/dis/gateway/codec.h"
#include "throng/dis/gateway/geodesy.h"

// PDUs as another program would send them.
namespace throng::test {

inline constexpr dis::EntityId everybody{65535, 65535, 65535};
inline constexpr dis::EntityId manager{9, 9, 0};

/// Where the tests' worlds lie.
inline const dis::Geodesy& test_ground() {
    static const dis::Geodesy ground(48, 11, 0);
    return ground;
}

/// An opposing soldier who faces east. Meters, and meters a second.
inline dis::EntityState soldier(int number, const Point& position, const Point& velocity = {}) {
    const dis::Spot spot = test_ground().to_earth(position);
    return {
        .id = {9, 9, static_cast<std::uint16_t>(number)},
        .force = 2,
        .type = {3, 1},
        .motion = {dis::Reckoning::fpw, spot.location,
                   minus(test_ground().to_earth(plus(position, velocity)).location, spot.location),
                   test_ground().attitude(spot, {1, 0, 0}).angles()}};
}

inline std::string bytes_of(const dis::EntityState& state, double time = 0, int exercise = 1) {
    std::string bytes;
    dis::encode({7, static_cast<std::uint8_t>(exercise), dis::timestamp_at(time)}, state, bytes);
    return bytes;
}

inline std::string with_length(std::string pdu, std::size_t length) {
    pdu[8] = static_cast<char>(length / 256);
    pdu[9] = static_cast<char>(length % 256);
    return pdu;
}

inline std::string pdu_bytes(char type, char family, const std::string& body) {
    return with_length(std::string{7, 1, type, family} + std::string(8, 0) + body,
                       12 + body.size());
}

inline std::string id_bytes(const dis::EntityId& id) {
    std::string bytes;
    for (const std::uint16_t part : {id.site, id.application, id.entity}) dis::put(bytes, part);
    return bytes;
}

inline std::string detonation_at(const Point& position, char result = 3) {
    std::string body = id_bytes({9, 9, 1}) + std::string(18 + 12, 0);
    dis::put_vector<double>(body, test_ground().to_earth(position).location);
    return pdu_bytes(3, 2, body + std::string(16 + 12, 0) + std::string{result, 0, 0, 0});
}

inline std::string update_of(const dis::EntityState& state) {
    std::string body = id_bytes(state.id) + std::string(2, 0);
    dis::put_vector<float>(body, state.motion.velocity);
    dis::put_vector<double>(body, state.motion.location);
    dis::put_vector<float>(body, state.motion.orientation);
    dis::put(body, state.appearance);
    return pdu_bytes(67, 1, body);
}

inline std::string start_order(const dis::EntityId& to = everybody) {
    return pdu_bytes(13, 5, id_bytes(manager) + id_bytes(to) + std::string(19, 0) + char{41});
}

/// For the start of that hour since 1970.
inline std::string stop_order(char reason = 1, std::uint32_t hour = 0) {
    std::string body = id_bytes(manager) + id_bytes(everybody);
    dis::put(body, hour);
    return pdu_bytes(14, 5, body + std::string{0, 0, 0, 1, reason, 0, 0, 0, 0, 0, 0, 42});
}

}  // namespace throng::test
