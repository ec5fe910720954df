#pragma once

// Thom's seven elementary catastrophes, as landscapes in which an agent's nerve comes to rest.

#include "throng/agents/morale/line_descent.h"
#include "throng/agents/morale/plane_descent.h"

namespace throng {

enum class MoraleSurface : Word {
    planes,       ///< the paper's approximation of the cusp, which has no landscape
    fold,         ///< x³/3 − ax
    cusp,         ///< x⁴/4 − ax − bx²/2
    swallowtail,  ///< x⁵/5 − ax − bx²/2 − cx³/3
    butterfly,    ///< x⁶/6 − ax − bx²/2 − cx³/3 − dx⁴/4
    hyperbolic,   ///< x³ + y³ + ax + by + cxy
    elliptic,     ///< x³ − xy² + ax + by + c(x² + y²)
    parabolic,    ///< x²y + y⁴ + ax + by + cx² + dy²
};

/// Only the last three surfaces move y.
struct Nerve {
    double x = 0;
    double y = 0;
};

namespace descent {

/// −V′ for the surfaces from the fold to the butterfly.
THRONG_ANYWHERE inline Polynomial force_of(MoraleSurface surface,
                                           const std::array<double, 4>& controls) {
    const auto [a, b, c, d] = controls;
    if (surface == MoraleSurface::fold) return {a, 0, -1};
    if (surface == MoraleSurface::cusp) return {a, b, 0, -1};
    if (surface == MoraleSurface::swallowtail) return {a, b, c, 0, -1};
    return {a, b, c, d, 0, -1};
}

/// V for the last three surfaces.
THRONG_ANYWHERE inline Landscape landscape_of(MoraleSurface surface,
                                              const std::array<double, 4>& controls) {
    using Terms = Landscape::Terms;
    const auto [a, b, c, d] = controls;
    if (surface == MoraleSurface::hyperbolic)
        return {{Terms{.s = a, .sss = 1}, Terms{.s = b, .sss = 1}}, c};
    if (surface == MoraleSurface::elliptic)
        return {{Terms{.s = a, .ss = c, .sss = 1}, Terms{.s = b, .ss = c, .sso = -1}}};
    return {{Terms{.s = a, .ss = c, .sso = 1}, Terms{.s = b, .ss = d, .ssss = 1}}};
}

}  // namespace descent

/// Follows −∇V from `from` until it rests, with the controls a, b, c and d, and each coordinate
/// held within ±`limit`. It stays in its own minimum while that lasts. From a resting point that
/// is no minimum it is nudged downhill: toward −x if possible, else toward +y, else as it can.
/// A result that is stored in floats and passed in again comes back unchanged.
THRONG_ANYWHERE inline Nerve come_to_rest(MoraleSurface surface,
                                          const std::array<double, 4>& controls, Nerve from,
                                          double limit) {
    if (surface == MoraleSurface::planes) return from;
    const descent::Vector2 start = descent::confined({from.x, from.y}, limit);
    descent::Vector2 rest = start;
    if (surface <= MoraleSurface::butterfly)
        rest[0] = descent::rest_on_line(descent::force_of(surface, controls), start[0], -1, limit);
    else
        rest = descent::rest_in_plane(descent::landscape_of(surface, controls), start, limit);
    const double distance = descent::largest(descent::moved(rest, start, -1));
    if (distance <= descent::nudge_at(descent::largest(start)) / 2) rest = start;
    return {rest[0], rest[1]};
}

}  // namespace throng
