#pragma once

#include "throng/tracks/measure/tank.h"

namespace throng {

/// What is done to tracks before they are measured, as the user says it.
struct Preparation {
    std::optional<std::string> frames;  ///< see parse_frames()
    std::optional<double> smooth;       ///< see smoothed(); 0 for not at all
    std::optional<std::string> tank;    ///< see parse_tank()
};

struct PreparedTracks {
    std::shared_ptr<TrackSource> tracks;
    std::optional<Tank> tank;
    std::string tank_source;  ///< "given", "fitted" or "world"; empty if none is wanted
    double smooth = 0;        ///< in its own frames
    std::string label;        ///< in tables and figures; by default its file's name
};

/// Finds the tank in all frames, then takes the window, and smooths that. `prefix` stands before an
/// option's name in messages. Throws InputError.
PreparedTracks prepare(std::shared_ptr<TrackSource> tracks, const Preparation& preparation,
                       const std::string& prefix = "--");

/// What `own` leaves open is as for the first set: smoothing over the same time, and the frames
/// and the tank unless either is a run.
PreparedTracks prepare_compared(std::shared_ptr<TrackSource> tracks, Preparation own,
                                const TrackInfo& first, const Preparation& of_first);

/// How many frames of `tracks` last as long as one of `other`; 1 if that cannot be told.
double frames_in_a_frame(const TrackInfo& tracks, const TrackInfo& other);

}  // namespace throng
