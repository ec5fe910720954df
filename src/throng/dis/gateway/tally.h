#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace throng::dis {

/// What has happened on the network. docs/dis.md explains each count.
struct Tally {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    // PDUs that had no effect.
    std::uint64_t own = 0;
    std::uint64_t same_ids = 0;
    std::uint64_t other_exercise = 0;
    std::uint64_t too_short = 0;
    std::uint64_t too_long = 0;
    std::uint64_t unknown_version = 0;
    std::uint64_t unknown_type = 0;
    std::uint64_t not_finite = 0;
    std::uint64_t out_of_order = 0;
    std::uint64_t repeated = 0;
    std::uint64_t unmatched = 0;
    std::uint64_t over_limit = 0;
    // Datagrams.
    std::uint64_t lost = 0;
    std::uint64_t unsent = 0;
    // Remote entities.
    std::uint64_t entities = 0;
    std::uint64_t outside = 0;
    std::uint64_t timed_out = 0;

    std::uint64_t detonations = 0;
    std::uint64_t hits = 0;
    std::uint64_t killed = 0;
    std::uint64_t late_steps = 0;

    std::vector<std::pair<std::string, std::uint64_t>> by_name() const;
};

}  // namespace throng::dis
