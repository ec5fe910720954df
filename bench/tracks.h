#pragma once

namespace throng::bench {

/// What `throng measure` takes for long films of 100 fish, with the whole report.
void measure_long_tracks();

}  // namespace throng::bench
