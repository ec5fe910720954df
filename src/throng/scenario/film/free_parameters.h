#pragma once

#include <string>
#include <vector>

#include "throng/scenario/film/staging.h"

namespace throng {

/// A parameter that a fit varies. Its prior is uniform, with both ends.
struct FreeParameter {
    std::string path;
    std::string unit;
    double low = 0;
    double high = 0;
    bool is_whole = false;

    /// The value at a share of the range, to six digits.
    Value at(double share) const;
};

/// Gives `settings` the values that its `[fit]` holds, and returns the ranges there.
/// Throws InputError.
std::vector<FreeParameter> apply_fit_table(Settings& settings, const FilmScales& scales);

/// For a model whose `[fit]` is not fitted. A value that is far from what the table expects of this
/// film, as one in centimeters is for a film in pixels, goes to the middle of its range. Returns
/// the paths of those.
std::vector<std::string> adapt_to_scales(Settings& settings, const FilmScales& scales);

/// Reads "PATH=LOW:HIGH". Throws InputError, which opens with `origin`.
FreeParameter parse_free(const Settings& settings, std::string_view text, const FilmScales& scales,
                         const std::string& origin);

}  // namespace throng
