#pragma once

#include <map>
#include <optional>

#include "throng/agents/setup/model.h"
#include "throng/fields/route/route.h"

namespace throng {

/// What stands still while agents move: obstacles and terrain, the ways to goals, and flows.
class Environment {
public:
    /// Throws InputError. `device` is the one that steps, and may be `host`.
    Environment(Device& host, Device& device, const Settings& settings, const Model& model,
                const EnvironmentFiles& files, const ExecutionOptions& execution);

    /// On the host.
    const Obstacles& obstacles() const { return obstacles_; }
    const Surfaces& surfaces_on(const Device& device) const {
        return (gpu_obstacles_ && !device.is_host() ? *gpu_obstacles_ : obstacles_).surfaces();
    }

    /// Null where the way is straight. `goal` must be one of the model's.
    const Route* route_to(const Point& goal) const;

    RasterView flow(const RasterKey& key) const;

    /// See open_cells().
    const std::vector<float>& open_cells_of(std::size_t patch) const { return open_cells_[patch]; }

private:
    struct FlowPart {
        GridLayout layout;
        Column values;
    };

    void plan_routes(Device& device, const Settings& settings, const Model& model,
                     const ExecutionOptions& execution);

    Obstacles obstacles_;
    std::optional<Obstacles> gpu_obstacles_;
    std::map<Point, Route> routes_;
    std::map<RasterKey, FlowPart> flows_;
    std::vector<std::vector<float>> open_cells_;
};

}  // namespace throng
