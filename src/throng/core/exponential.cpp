#include "throng/core/exponential.h"

#include <cmath>
#include <numbers>

namespace throng {

double exponential(double x) {
    if (x < -700) return 0;
    // x = n ln 2 + r. The first part of ln 2 is short, so that its product with n is exact.
    const double n = std::floor(x * std::numbers::log2e + 0.5);
    // NOLINTNEXTLINE(modernize-use-std-numbers)
    const double r = (x - n * 0x1.62e42fee00000p-1) - n * 0x1.a39ef35793c76p-33;
    double series = 1;
    for (int term = 13; term > 0; --term) series = 1 + series * r / term;
    return std::ldexp(series, static_cast<int>(n));
}

}  // namespace throng
