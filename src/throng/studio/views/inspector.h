#pragma once

#include <vector>

#include "throng/simulation/explanation.h"
#include "throng/simulation/simulation.h"
#include "throng/studio/protocol/request_part.h"

namespace throng::studio {

/// Explains the agent that is watched, and keeps its path on the morale diagram. The path has a
/// point for each step that was drawn.
class Inspector {
public:
    static constexpr std::size_t max_points = 1000;  ///< then every other one goes

    /// The protocol's Explanation, or null.
    Value describe(const Simulation& simulation, const AgentName& agent);

private:
    struct Visit {
        std::int64_t step = 0;
        Explanation::Place place;
    };

    void note(std::int64_t step, const Explanation::Place& place);
    Value describe_path() const;

    AgentName agent_;
    std::vector<Visit> path_;
};

}  // namespace throng::studio
