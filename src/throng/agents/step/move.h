#pragma once

#include "throng/agents/step/steering.h"
#include "throng/core/trig.h"

namespace throng {

/// How a species turns its wish into a move.
struct Motion {
    static constexpr Word uniform_noise = 0;

    Word is_free = 0;
    ByMood speed;  ///< world units a step
    ByAgent latency;
    ByAgent randomness;
    Word noise = uniform_noise;
    float max_turn = 180;  ///< degrees a step
    StateVector velocity;  ///< only in free motion, and of a driven species
};

/// Turns and moves one species in place, and clears its wish for the next step.
struct MoveJob {
    /// Bodies move in two parts, between which the wish holds the move.
    enum class Part { whole, plan, finish };

    Surfaces surfaces;
    RandomKey random_key;
    Motion motion;
    CosSin half_max_turn;
    Word agent_count;
    const Word* id;
    std::array<Word*, 3> position;
    std::array<Word*, 3> heading;
    std::array<Word*, 3> wish;
    std::array<Word*, 3> drift;  ///< like the wish; null unless a rule carries the species
    StateColumns state;
    Word* last_speed;  ///< floats: the distance moved, which a surface may cut short
    // With scripts, a free move may come out too long. It is left out, and the least id is noted.
    float longest_move = 0;
    Word* too_far = nullptr;
    Part part = Part::whole;

    THRONG_ANYWHERE Word count() const { return agent_count; }
    int dimensions() const { return surfaces.world.dimensions; }
};

void move_agents(Device& device, const MoveJob& job);

}  // namespace throng
