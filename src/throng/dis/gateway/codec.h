#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "throng/dis/gateway/pdu.h"

namespace throng::dis {

inline constexpr std::size_t max_pdu_bytes = 8192;

/// Takes the first PDU off the rest of a datagram. Any bytes will do: what cannot be read is a
/// Fault, and if its length cannot be trusted, nothing remains.
Pdu take_pdu(std::string_view& datagram);

// Each appends one PDU.
void encode(const Header& header, const EntityState& state, std::string& bytes);
void encode(const Header& header, const Fire& shot, std::string& bytes);
void encode(const Header& header, const Detonation& shot, std::string& bytes);
void encode(const Header& header, const Acknowledge& answer, std::string& bytes);

/// A relative timestamp: the time past the hour in 2³¹ parts, above a lowest bit of 0.
std::uint32_t timestamp_at(double seconds);

/// From -1800 to 1800, since a timestamp lacks the hour.
double seconds_between(std::uint32_t earlier, std::uint32_t later);

}  // namespace throng::dis
