#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "throng/simulation/frame.h"
#include "throng/simulation/views.h"

namespace throng {

class Simulation;

/// What a picture needs to know of fire, cover and bodies, besides its frame.
struct Battlefield {
    bool has_fire = false;
    std::map<std::string, double> radii;  ///< world units, of the species that have bodies
    /// From 0 to 1, stretched over the world: the most that any `fire.cover` gives in each cell.
    /// Empty if none is named.
    Raster cover;

    /// 0 for a species without a body.
    double radius_of(const std::string& species) const;
};

/// At the present step. Cover has up to `most_cells` a side, and a thinner trench is widened.
Battlefield battlefield_of(const Simulation& simulation, std::uint32_t most_cells = 1024);

/// A scenario that leaves meters_per_unit at 1 has most likely not thought of meters, unless it has
/// bodies or takes its size from a map. `field` may be null.
bool is_in_meters(const Frame& frame, const Battlefield* field);

/// The unit of a layer that is 1 where a side can see, and else 0.
inline constexpr const char* sight_unit = "1 where seen";

/// Every so many of `count` things are at most `most`. It is a power of two, so that those that
/// are drawn stay the same while more are added.
std::size_t thinning_stride(std::size_t count, std::size_t most);

/// Up to `most` of those with this outcome, evenly spread.
std::vector<Shot> sample_of_shots(const std::vector<Shot>& shots, Shot::Outcome outcome,
                                  std::size_t most);

}  // namespace throng
