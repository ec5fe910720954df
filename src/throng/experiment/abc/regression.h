#pragma once

#include "throng/experiment/abc/normal.h"

namespace throng::abc {

/// Moves each row of `places` to where it would lie if its row of `offsets` were zero, by ridge
/// regression (Beaumont, Zhang and Balding 2002). The weights sum to 1.
Matrix adjusted_by_regression(const Matrix& places, const Matrix& offsets, const Vector& weights);

}  // namespace throng::abc
