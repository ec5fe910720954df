#pragma once

#include "throng/params/settings.h"
#include "throng/simulation/frame.h"

namespace throng::plain {

/// The number at `path` for the i-th agent of a species: the scenario's, or else its own.
inline double own_number(const Settings& settings, const SpeciesFrame& species, std::size_t i,
                         const std::string& path) {
    const Value& value = settings.get(path);
    if (value.is_number()) return value.number();
    if (value.is_none()) return own_number(settings, species, i, parent_path(path));
    for (const OwnValues& own : species.own_values)
        if (path == "species." + species.name + "." + own.name) return own.values.at(i);
    throw std::out_of_range("the frame lacks " + path);
}

}  // namespace throng::plain
