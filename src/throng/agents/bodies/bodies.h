// Bodies, by the collision-free speed model of Tordeux, Chraibi and Seyfried (2016).
#pragma once

#include "throng/agents/step/state.h"

namespace throng {

class Environment;

/// A species' body among all others. Its kernels change the moves that the wishes hold.
struct Body : Senses {
    /// A push falls off by a factor of e over its *falloff*, and is cut off after so many.
    static constexpr float falloffs_felt = 10;

    float radius = 0;
    std::array<Word, Model::max_species> radii{};  ///< floats, by the species of a Neighbor
    float falloff = 0;                             ///< world units
    float wall_falloff = 0;
    float gap_share = 0;  ///< of the room ahead, that a step may take
    Axes strides{};       ///< every body's move once it has turned, by global index
};

/// Turns each move away from the bodies and walls nearby, and keeps it clear of walls.
void turn_bodies(Device& device, const RuleJob<Body>& job);

/// Shortens each move to the room ahead, and so that no two bodies can meet.
void slow_bodies(Device& device, const RuleJob<Body>& job);

/// All species must have been read. Throws InputError.
void declare_bodies(const Settings& settings, Model& model);

/// Makes the moves that bodies have planned into ones that they can take. In a step, the two states
/// are one.
void jostle(const Model& model, const Environment& environment, State& sensed, State& moved);

}  // namespace throng
