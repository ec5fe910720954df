#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bridge.h"
#include "throng/tracks/measure/prepare.h"

namespace throng::python {

/// A throng._track_input.Given, in a form that needs no GIL. That must outlive it.
class Given {
public:
    /// `prefix` is "--" or "--compare-".
    Given(const py::object& given, const std::string& prefix, Signals& signals);

    std::unique_ptr<TrackSource> open(Notes& notes) const;
    /// In the units of `first`, whose source has that `info`.
    std::unique_ptr<TrackSource> open_over(const Given& first, const TrackInfo& info,
                                           Notes& notes) const;

private:
    std::unique_ptr<TrackSource> open_with(const TrackOptions& options) const;
    std::unique_ptr<TrackSource> checked(std::unique_ptr<TrackSource> tracks, Notes& notes) const;

    std::string name_;
    TrackOptions options_;
    std::optional<Numbers> array_;
    TrackInfo told_;  ///< of the array
};

/// Of a throng._tracks.Preparation.
Preparation preparation_of(const py::handle& given);

}  // namespace throng::python
