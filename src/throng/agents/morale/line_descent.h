#pragma once

// Where a point comes to rest under a polynomial force in one dimension.

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/core/portable.h"

namespace throng::descent {

/// The coefficients of x⁰ to x⁵.
using Polynomial = std::array<double, 6>;

/// A few times the rounding of a float, so that storing a state cannot carry it over a barrier.
THRONG_ANYWHERE inline double nudge_at(double x) {
    return 0x1p-22 * std::abs(x) + 0x1p-32;
}

/// A point this near to a resting point has arrived.
THRONG_ANYWHERE inline double tolerance_at(double x) {
    return nudge_at(x) / 64;
}

/// 0 if `sum` is no more than the rounding error of terms whose magnitudes add up to `size`.
THRONG_ANYWHERE inline double beyond_rounding(double sum, double size) {
    return std::abs(sum) > 0x1p-49 * size ? sum : 0;
}

THRONG_ANYWHERE inline double value_at(const Polynomial& polynomial, double x) {
    double sum = polynomial[5];
    double size = std::abs(sum);
    for (int power = 4; power >= 0; --power) {
        sum = sum * x + polynomial[power];
        size = size * std::abs(x) + std::abs(polynomial[power]);
    }
    return beyond_rounding(sum, size);
}

/// p(x + direction × h) as a polynomial in h, for a direction of ±1.
THRONG_ANYWHERE inline Polynomial seen_from(Polynomial p, double x, double direction) {
    for (int low = 0; low < 5; ++low)
        for (int power = 4; power >= low; --power) p[power] += x * p[power + 1];
    for (int power = 1; power < 6; power += 2) p[power] *= direction;
    return p;
}

/// How far, up to `reach`, a parabola that lies below `p` stays positive. p(0) is positive.
THRONG_ANYWHERE inline double root_free_step(const Polynomial& p, double reach) {
    double bend = 0;
    for (int power = 5; power > 2; --power) bend = (bend + std::min(p[power], 0.0)) * reach;
    bend += p[2];
    // The margin keeps rounding from hiding two roots that lie close together far ahead.
    const double discriminant = p[1] * p[1] * (1 + 0x1p-40) - 4 * p[0] * bend;
    if (discriminant < 0 || (p[1] >= 0 && bend >= 0)) return reach;
    const double sum = std::abs(p[1]) + std::sqrt(discriminant);
    return std::min(reach, p[1] < 0 ? 2 * p[0] / sum : sum / (-2 * bend));
}

/// The first root on the way from `x` to `end`, or else `end`.
THRONG_ANYWHERE inline double first_root(Polynomial polynomial, double x, double end) {
    constexpr int most_steps = 400;  // a simple root takes about 4, and a fivefold one 130
    const double direction = end < x ? -1 : 1;
    double height = value_at(polynomial, x);
    if (height < 0)
        for (double& coefficient : polynomial) coefficient = -coefficient;
    height = std::abs(height);
    double reach = 1;
    for (int steps = 0; steps < most_steps && height > 0; ++steps) {
        const Polynomial ahead = seen_from(polynomial, x, direction);
        if (height <= -ahead[1] * tolerance_at(x)) break;
        const double room = std::abs(end - x);
        const double step = root_free_step(ahead, std::min(reach, room));
        if (step >= room) return end;
        x += direction * step;
        reach = 4 * step;
        height = value_at(polynomial, x);
    }
    return x;
}

/// Where the force is flat, a nudge grows fourfold up to this many times, until it shows a sign.
inline constexpr int nudge_growths = 8;

/// `x` moved slightly in `direction` if that is downhill; else `x`.
THRONG_ANYWHERE inline double nudged(const Polynomial& force, double x, double direction,
                                     double limit) {
    double size = nudge_at(x);
    for (int growths = 0; growths <= nudge_growths; ++growths, size *= 4) {
        const double to = std::clamp(x + direction * size, -limit, limit);
        const double push = direction * value_at(force, to);
        if (push != 0) return push > 0 ? to : x;
    }
    return x;
}

/// Moves `x` to the minimum by Newton's method, if that is so near that no other root can come
/// first.
THRONG_ANYWHERE inline bool settles_nearby(const Polynomial& p, double& x, double limit) {
    const auto newton = [&](double at, double& slope) {
        const double square = at * at;
        slope = (p[1] + 2 * p[2] * at) + square * ((3 * p[3] + 4 * p[4] * at) + 5 * p[5] * square);
        return ((p[0] + p[1] * at) + square * ((p[2] + p[3] * at) + square * (p[4] + p[5] * at))) /
               -slope;
    };
    double slope = 0;
    double step = newton(x, slope);
    const double far = std::abs(x) + 2 * std::abs(step);
    const double bend = (2 * std::abs(p[2]) + 6 * std::abs(p[3]) * far) +
                        far * far * (12 * std::abs(p[4]) + 20 * std::abs(p[5]) * far);
    // Kantorovich's condition, with room to spare, at a slope that is well above rounding.
    if (!(slope < -1e-3 * bend && 4 * bend * std::abs(step) < -slope && far < limit)) return false;
    for (int steps = 0; steps < 8 && bend * step * step > -slope * tolerance_at(x); ++steps) {
        x += step;
        step = newton(x, slope);
    }
    x += step;
    return true;
}

/// Follows `force` from `x` to a minimum or to ±`limit`. Off a maximum it goes toward the sign of
/// `preferred`, which is ±1.
THRONG_ANYWHERE inline double rest_on_line(const Polynomial& force, double x, double preferred,
                                           double limit) {
    if (settles_nearby(force, x, limit)) return x;
    constexpr int most_roots = 5;
    for (int roots = 0; roots <= most_roots; ++roots) {
        x = first_root(force, x, value_at(force, x) > 0 ? limit : -limit);
        double next = nudged(force, x, preferred, limit);
        if (next == x) next = nudged(force, x, -preferred, limit);
        if (next == x) break;
        x = next;
    }
    return x;
}

}  // namespace throng::descent
