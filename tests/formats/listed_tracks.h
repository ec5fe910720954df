#pragma once

#include <fmt/core.h>

#include <string>

#include "throng/tracks/tracks.h"

namespace throng::test {

/// "frame id:x,y id:x,y; ..."
inline std::string listing_of(TrackSource& tracks) {
    std::string text;
    for (TrackFrame frame; tracks.next(frame);) {
        text += fmt::format("{}{}", text.empty() ? "" : "; ", frame.number);
        for (std::size_t i = 0; i < frame.positions.size(); ++i)
            text += fmt::format(" {}:{},{}", tracks.info().label(frame.individuals[i]),
                                frame.positions[i][0], frame.positions[i][1]);
    }
    return text;
}

}  // namespace throng::test
