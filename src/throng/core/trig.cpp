#include "throng/core/trig.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace throng {
namespace {

constexpr double radians_per_turn = 6.283185307179586;

}  // namespace

CosSin cos_sin(double turns) {
    const auto quarters = static_cast<std::int64_t>(turns * 4 + (turns < 0 ? -0.5 : 0.5));
    const double x = (turns - 0.25 * static_cast<double>(quarters)) * radians_per_turn;
    // Taylor series; for |x| ≤ π/4 the first term left out is below 2e-15.
    double cos = 1;
    double sin = 1;
    for (int n = 14; n > 0; n -= 2) {
        cos = 1 - cos * (x * x * (1.0 / (n * (n - 1))));
        sin = 1 - sin * (x * x * (1.0 / (n * (n + 1))));
    }
    sin *= x;
    // 0 − s, unlike −s, gives no negative zero.
    const auto quarter = static_cast<std::uint64_t>(quarters);
    const CosSin turned = (quarter & 1U) == 0 ? CosSin{cos, sin} : CosSin{0 - sin, cos};
    return (quarter & 2U) == 0 ? turned : CosSin{0 - turned.cos, 0 - turned.sin};
}

double angle_of(double x, double y) {
    const double longer = std::max(std::abs(x), std::abs(y));
    if (longer == 0) return 0;
    double slope = std::min(std::abs(x), std::abs(y)) / longer;
    // Halve the angle three times, so that the series of atan ends early.
    for (int i = 0; i < 3; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
    double series = 0;
    for (int n = 15; n > 0; n -= 2) series = 1.0 / n - slope * slope * series;
    double turns = 8 * slope * series / radians_per_turn;
    if (std::abs(y) > std::abs(x)) turns = 0.25 - turns;
    if (x < 0) turns = 0.5 - turns;
    return y < 0 ? -turns : turns;
}

}  // namespace throng
