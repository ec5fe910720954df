#pragma once

#include "throng/report/document.h"
#include "throng/report/tracks/track_sample.h"

namespace throng::report {

/// `samples` has one for each set of the measurement.
Document track_document(const Measurement& measurement, const std::vector<TrackSample>& samples,
                        const std::string& command);

}  // namespace throng::report
