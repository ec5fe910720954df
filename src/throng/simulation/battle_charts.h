#pragma once

// The diagrams of a battle, for every model that has one.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "throng/simulation/views.h"

namespace throng {

/// One side's morale, over the friends and enemies that an agent senses.
struct MoralePlane {
    struct Agent {
        double friends = 0;
        double enemies = 0;  ///< as it feels them
        bool is_bold = false;
        double stress = 0;  ///< the part of those that is losses and suppression
        bool waits_to_rally = false;
    };

    std::string title;
    std::uint32_t color = 0;  ///< of the agents; 0xRRGGBB
    /// From 0 to 1, and bold above 0.5. It is called some 50,000 times.
    std::function<double(double friends, double enemies, bool was_bold)> boldness_after;
    std::optional<double> kill;  ///< an agent dies where enemies > kill × friends
    std::vector<Agent> agents;
    double least_extent = 1;   ///< each axis reaches at least this far; above 0
    bool is_stressed = false;  ///< losses or suppression count as enemies
};

inline constexpr std::size_t most_chart_dots = 4000;

/// The areas "bold", "timid", "keeps its mood" and "dies"; the lines "breaks" and "rallies", where
/// boldness jumps, and "smooth passage", where it does not; and the agents, thinned evenly to
/// `most_chart_dots`. A mark with nothing to show is left out.
Chart morale_chart(const MoralePlane& plane);

struct KernelCurve {
    std::string label;
    std::uint32_t color = 0;
    std::function<double(double r)> potential;  ///< r is never negative
};

/// Potentials against signed distance, from −`reach` to `reach`.
Chart kernel_chart(const std::string& title, const std::vector<KernelCurve>& curves, double reach);

}  // namespace throng
