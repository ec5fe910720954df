#pragma once

#include <memory>
#include <string>

#include "throng/params/settings.h"
#include "throng/simulation/scenery.h"
#include "throng/space/obstacles.h"

namespace throng {

/// The world of a scenario, without obstacles. Throws InputError.
Scenery read_empty_world(const Settings& settings);

/// The world with its obstacles. `map` is the content of `obstacles.map`, if that is set. Random
/// discs leave the `spared` points free.
Scenery read_scenery(const Settings& settings, std::shared_ptr<const SolidMap> map,
                     const std::vector<Point>& spared);

/// Throws InputError, naming `path`, in a 3-D world.
void require_plane(const Settings& settings, const std::string& path);

/// Such as "[3, 4] is in or on an obstacle"; empty if an agent may stand at `point`.
std::string where_unfree(const Obstacles& obstacles, const Point& point);

/// `value`, a list of numbers found at `path`, as a point. Throws unless there is one an axis.
Point read_point(const Settings& settings, const std::string& path, const Value& value,
                 int dimensions);

/// "[x, y]" or "[x, y, z]", for messages.
std::string describe_point(const Point& point, int dimensions);

}  // namespace throng
