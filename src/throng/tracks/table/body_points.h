#pragma once

// Trackers of poses follow several points of each body, of which one is measured.

#include <string>
#include <vector>

#include "throng/tracks/table/column_names.h"
#include "throng/tracks/tracks.h"

namespace throng {

/// Of `points`, the one that `options` names, else a centroid, else the only one. An empty name
/// stands for plain x and y, which go before a centroid. Throws InputError, which `where` starts
/// and which lists them.
std::string choose_point(const std::vector<std::string>& points, const TrackOptions& options,
                         const std::string& where);

/// How the user names a point: "--point NAME".
std::string point_option(const TrackOptions& options);

/// Whether a position with this likelihood counts. Trackers give a lost point 0 or less.
bool is_likely(double likelihood, const TrackOptions& options);

/// For a table without ids: reads "fish1_head" as an individual and a point, "head" as a point of
/// the only individual, and "fish1" as an individual.
void tell_individuals_from_points(std::vector<PointColumns>& bodies, const TrackOptions& options);

}  // namespace throng
