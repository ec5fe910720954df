#include "throng/dis/gateway/codec.h"

#include "throng/dis/gateway/big_endian.h"

namespace throng::dis {
namespace {

using Byte = std::uint8_t;
using Body = decltype(Pdu::body);

enum Type : Byte {
    entity_state = 1,
    fire = 2,
    detonation = 3,
    start_resume = 13,
    stop_freeze = 14,
    acknowledge = 15,
    entity_state_update = 67,
};

enum Family : Byte { entity_information = 1, warfare = 2, simulation_management = 5 };

constexpr std::size_t header_bytes = 12;
constexpr std::size_t length_offset = 8;
constexpr std::size_t record_bytes = 16;
constexpr std::size_t other_reckoning_bytes = 15;
constexpr std::size_t bundle_alignment = 8;
constexpr Byte ascii = 1;
constexpr std::uint16_t contact_fuse = 1000;
constexpr std::uint16_t acknowledges_start = 3;
constexpr std::uint16_t acknowledges_stop = 4;
constexpr std::uint16_t able_to_comply = 1;
constexpr std::uint16_t unable_to_comply = 2;
constexpr double seconds_a_tick = 3600 / 0x1p31;

// The parts of a braced list are read in their order.

EntityId read_id(WireReader& wire) {
    return {wire.get<std::uint16_t>(), wire.get<std::uint16_t>(), wire.get<std::uint16_t>()};
}

EntityType read_type(WireReader& wire) {
    return {wire.get<Byte>(), wire.get<Byte>(), wire.get<std::uint16_t>(), wire.get<Byte>(),
            wire.get<Byte>(), wire.get<Byte>(), wire.get<Byte>()};
}

EntityState read_entity_state(WireReader& wire) {
    EntityState state{read_id(wire), wire.get<Byte>(), wire.get<Byte>(), read_type(wire)};
    read_type(wire);  // as other forces see it
    Kinematics& motion = state.motion;
    motion.velocity = wire.vector<float>();
    motion.location = wire.vector<double>();
    motion.orientation = wire.vector<float>();
    state.appearance = wire.get<std::uint32_t>();
    motion.reckoning = static_cast<Reckoning>(wire.get<Byte>());
    wire.skip(other_reckoning_bytes);
    motion.acceleration = wire.vector<float>();
    motion.angular_velocity = wire.vector<float>();
    wire.skip(1);  // the character set
    for (char& letter : state.marking) letter = static_cast<char>(wire.get<Byte>());
    wire.skip(4 + state.records * record_bytes);  // capabilities first
    return state;
}

EntityUpdate read_entity_update(WireReader& wire) {
    const EntityId id = read_id(wire);
    wire.skip(1);
    const Byte records = wire.get<Byte>();
    const EntityUpdate update{id, wire.vector<float>(), wire.vector<double>(), wire.vector<float>(),
                              wire.get<std::uint32_t>()};
    wire.skip(records * record_bytes);
    return update;
}

Warfare read_parties(WireReader& wire) {
    return {read_id(wire), read_id(wire), read_id(wire), read_id(wire)};
}

/// Each kind of descriptor opens with the type, and has 8 more bytes.
void read_descriptor(WireReader& wire, Warfare& shot) {
    shot.munition_type = read_type(wire);
    shot.warhead = wire.get<std::uint16_t>();
    wire.skip(6);
}

Fire read_fire(WireReader& wire) {
    Fire shot{read_parties(wire)};
    wire.skip(4);  // the mission's index
    shot.location = wire.vector<double>();
    read_descriptor(wire, shot);
    shot.velocity = wire.vector<float>();
    shot.range = wire.real<float>();
    return shot;
}

Detonation read_detonation(WireReader& wire) {
    Detonation shot{read_parties(wire)};
    shot.velocity = wire.vector<float>();
    shot.location = wire.vector<double>();
    read_descriptor(wire, shot);
    wire.skip(12);  // the location on the target
    shot.result = wire.get<Byte>();
    shot.records = wire.get<Byte>();
    wire.skip(2 + shot.records * record_bytes);
    return shot;
}

Request read_order(WireReader& wire, bool starts) {
    Request order{starts, read_id(wire), read_id(wire)};
    order.when = 3600.0 * static_cast<std::int32_t>(wire.get<std::uint32_t>());
    order.when += (wire.get<std::uint32_t>() >> 1U) * seconds_a_tick;
    if (starts) {
        wire.skip(8);  // the simulation's time
    } else {
        order.reason = wire.get<Byte>();
        wire.skip(3);  // the frozen behavior first
    }
    order.request = wire.get<std::uint32_t>();
    return order;
}

Acknowledge read_acknowledge(WireReader& wire) {
    return {read_id(wire), read_id(wire), wire.get<std::uint16_t>() == acknowledges_start,
            wire.get<std::uint16_t>() == able_to_comply, wire.get<std::uint32_t>()};
}

Body read_body(Byte type, WireReader& wire) {
    switch (type) {
        case entity_state:
            return read_entity_state(wire);
        case entity_state_update:
            return read_entity_update(wire);
        case fire:
            return read_fire(wire);
        case detonation:
            return read_detonation(wire);
        case start_resume:
        case stop_freeze:
            return read_order(wire, type == start_resume);
        case acknowledge:
            return read_acknowledge(wire);
        default:
            return Fault::unknown_type;
    }
}

Header read_header(WireReader& wire) {
    Header header{wire.get<Byte>(), wire.get<Byte>()};
    header.type = wire.get<Byte>();
    header.family = wire.get<Byte>();
    header.timestamp = wire.get<std::uint32_t>();
    header.length = wire.get<std::uint16_t>();
    header.status = wire.get<Byte>();
    wire.skip(1);
    return header;
}

/// Version 7 starts each PDU of a bundle at a multiple of 8. No PDU starts with a zero.
void skip_padding(std::string_view& datagram, std::size_t length) {
    for (; length % bundle_alignment != 0 && datagram.starts_with('\0'); ++length)
        datagram.remove_prefix(1);
}

void put_id(std::string& bytes, const EntityId& id) {
    for (const std::uint16_t part : {id.site, id.application, id.entity}) put(bytes, part);
}

void put_type(std::string& bytes, const EntityType& type) {
    put(bytes, type.kind);
    put(bytes, type.domain);
    put(bytes, type.country);
    for (const Byte part : {type.category, type.subcategory, type.specific, type.extra})
        put(bytes, part);
}

void put_parties(std::string& bytes, const Warfare& shot) {
    for (const EntityId& id : {shot.shooter, shot.target, shot.munition, shot.event})
        put_id(bytes, id);
}

void put_descriptor(std::string& bytes, const Warfare& shot) {
    put_type(bytes, shot.munition_type);
    put(bytes, shot.warhead);
    put(bytes, contact_fuse);
    put(bytes, std::uint16_t{1});  // the quantity
    put(bytes, std::uint16_t{0});  // the rate, which a single round lacks
}

/// The length on the wire is measured from what `put_body` writes, so the two cannot differ.
template <class PutBody>
void put_pdu(std::string& bytes, const Header& header, Byte type, Byte family,
             const PutBody& put_body) {
    const std::size_t start = bytes.size();
    for (const Byte part : {header.version, header.exercise, type, family}) put(bytes, part);
    put(bytes, header.timestamp);
    bytes.append(4, '\0');
    put_body();
    const std::size_t length = bytes.size() - start;
    bytes[start + length_offset] = static_cast<char>(length >> 8U);
    bytes[start + length_offset + 1] = static_cast<char>(length);
}

}  // namespace

Pdu take_pdu(std::string_view& datagram) {
    WireReader start(datagram);
    const Header header = read_header(start);
    const auto give_up = [&](Fault fault) {
        datagram = {};
        return Pdu{header, fault};
    };
    if (start.ran_out()) return give_up(Fault::too_short);
    // Version 5 has the layouts of version 6.
    if (header.version < 5 || header.version > 7) return give_up(Fault::unknown_version);
    if (header.length < header_bytes || header.length > datagram.size())
        return give_up(Fault::too_short);

    WireReader wire(datagram.substr(header_bytes, header.length - header_bytes));
    datagram.remove_prefix(header.length);
    skip_padding(datagram, header.length);
    if (header.length > max_pdu_bytes) return {header, Fault::too_long};
    const Body body = read_body(header.type, wire);
    if (wire.ran_out()) return {header, Fault::too_short};
    if (!wire.all_finite()) return {header, Fault::not_finite};
    return {header, body};
}

void encode(const Header& header, const EntityState& state, std::string& bytes) {
    put_pdu(bytes, header, entity_state, entity_information, [&] {
        const Kinematics& motion = state.motion;
        put_id(bytes, state.id);
        put(bytes, state.force);
        put(bytes, Byte{0});  // no records
        put_type(bytes, state.type);
        put_type(bytes, state.type);
        put_vector<float>(bytes, motion.velocity);
        put_vector<double>(bytes, motion.location);
        put_vector<float>(bytes, motion.orientation);
        put(bytes, state.appearance);
        put(bytes, static_cast<Byte>(motion.reckoning));
        bytes.append(other_reckoning_bytes, '\0');
        put_vector<float>(bytes, motion.acceleration);
        put_vector<float>(bytes, motion.angular_velocity);
        put(bytes, ascii);
        bytes.append(state.marking.data(), state.marking.size());
        put(bytes, std::uint32_t{0});  // no capabilities
    });
}

void encode(const Header& header, const Fire& shot, std::string& bytes) {
    put_pdu(bytes, header, fire, warfare, [&] {
        put_parties(bytes, shot);
        put(bytes, std::uint32_t{0});  // no mission
        put_vector<double>(bytes, shot.location);
        put_descriptor(bytes, shot);
        put_vector<float>(bytes, shot.velocity);
        put(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(shot.range)));
    });
}

void encode(const Header& header, const Detonation& shot, std::string& bytes) {
    put_pdu(bytes, header, detonation, warfare, [&] {
        put_parties(bytes, shot);
        put_vector<float>(bytes, shot.velocity);
        put_vector<double>(bytes, shot.location);
        put_descriptor(bytes, shot);
        put_vector<float>(bytes, {});  // the location on the target
        put(bytes, shot.result);
        bytes.append(3, '\0');  // no records
    });
}

void encode(const Header& header, const Acknowledge& answer, std::string& bytes) {
    put_pdu(bytes, header, acknowledge, simulation_management, [&] {
        put_id(bytes, answer.sender);
        put_id(bytes, answer.receiver);
        put(bytes, answer.is_of_start ? acknowledges_start : acknowledges_stop);
        put(bytes, answer.complies ? able_to_comply : unable_to_comply);
        put(bytes, answer.request);
    });
}

std::uint32_t timestamp_at(double seconds) {
    return static_cast<std::uint32_t>(std::llround(seconds / seconds_a_tick)) << 1U;
}

double seconds_between(std::uint32_t earlier, std::uint32_t later) {
    return static_cast<std::int32_t>((later & ~1U) - (earlier & ~1U)) * (seconds_a_tick / 2);
}

}  // namespace throng::dis
