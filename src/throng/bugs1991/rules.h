#pragma once

#include <cstddef>

#include "throng/params/settings.h"

namespace throng::bugs1991 {

inline constexpr const char* model_name = "bugs-1991";

/// On each side, the dead included.
inline constexpr std::size_t most_bugs = 200;

Schema make_schema();

/// The parameters that a step uses.
struct Rules {
    explicit Rules(const Settings& settings);

    /// `friends` and `enemies` are the magnitudes of the two potentials.
    bool kills(double friends, double enemies) const { return enemies > kill * friends; }
    bool is_bold_after(double friends, double enemies, bool was_bold) const {
        return friends > switch_ratio * enemies || (was_bold && enemies <= switch_ratio * friends);
    }

    int grid;
    double switch_ratio;
    double kill;
    bool dead_still_count;
    bool shifted_read;
    bool reversed_y;
    bool short_wrap;
};

}  // namespace throng::bugs1991
