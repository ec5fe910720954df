#pragma once

namespace throng::bench {

/// The field update of a battle of a million agents, beside FFTW.
void race_fields();

}  // namespace throng::bench
