#pragma once

// What scripts do beyond an agent's own columns. Threads note it in any order, and it lands when
// the step ends.

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/portable.h"

namespace throng {

/// A sum of floats up to 10^18 in size. Any thread may add, and the order has no effect.
class ExactSum {
public:
    void add(float amount);
    double total() const;

private:
    std::array<std::uint64_t, 4>
        limbs_{};  ///< signed, each in units 2^32 times the last, from 2^−64
};

/// Of those that catch one prey, the nearest has caught it; on a tie, by species and then by id.
class Catches {
public:
    struct Claim {
        float distance_squared;
        Word species;
        Word id;
        Word hunter;  ///< its global index
    };

    void reset(Word agent_count);
    void claim(Word prey, const Claim& claim);

    /// Calls `visit(claim)` for each prey that was claimed.
    template <class Visit>
    void for_each_winner(const Visit& visit) const {
        for (const Word prey : claimed_) visit(best_[prey]);
    }

private:
    std::mutex mutex_;
    std::vector<Claim> best_;  ///< by the prey's global index
    std::vector<Word> claimed_;
};

/// What went wrong in a script, or a birth for which there may be no room.
struct Incident {
    std::size_t order = 0;  ///< of its species, and then of its script
    Word id = 0;
    Word site = 0;
    float value = 0;
};

/// Keeps the same one of several, whichever thread comes first.
class FirstIncident {
public:
    void note(const Incident& incident);
    void reset() { first_.reset(); }
    const std::optional<Incident>& first() const { return first_; }

private:
    std::mutex mutex_;
    std::optional<Incident> first_;
};

struct Effects {
    std::vector<std::vector<ExactSum>> changes;  ///< by Model::changed_state, and by global index
    Catches catches;
    FirstIncident fault;
    FirstIncident birth;
    std::atomic<std::uint64_t> births = 0;
    std::uint64_t room_for_births = 0;
    std::mutex children_mutex;
    std::vector<Word> too_far;  ///< by species, the least id whose move would cross half the world
    std::string failure;        ///< of this step, which ends all the same so that it can be saved
};

}  // namespace throng
