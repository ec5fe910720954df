#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "throng/tracks/tracks.h"

namespace throng::cli {

/// The options that say how one set of tracks is read.
struct TrackFlags {
    std::optional<std::string> columns;
    std::optional<std::string> species;
    std::optional<std::string> point;
    std::optional<double> min_likelihood;
    bool trust_ids = false;
    std::optional<std::string> y_axis;
    std::optional<double> fps;
    std::optional<double> scale;
    std::optional<std::string> unit;

    /// Whether any was given.
    bool any() const;
};

/// Adds them as --columns and so on, but for those in `except`, such as "--fps".
void add_track_flags(Command& command, TrackFlags& flags,
                     const std::vector<std::string>& except = {});

/// Adds them as --compare-columns and so on. There is no --compare-unit.
void add_compared_track_flags(Command& command, TrackFlags& flags);

/// Those that were given, as words of a command with a space before each. `prefix` is "--" or
/// "--compare-".
std::string spell_track_flags(TrackFlags flags, const std::string& prefix = "--");

// Each of these prints the set's warnings, and throws InputError or Cancelled.

std::unique_ptr<TrackSource> open_track_set(const std::string& path, const TrackFlags& flags);

/// A set in the units of `first`, which was opened with `first_flags`.
std::unique_ptr<TrackSource> open_compared_set(const std::string& path, const TrackFlags& flags,
                                               const TrackInfo& first,
                                               const TrackFlags& first_flags);

}  // namespace throng::cli
