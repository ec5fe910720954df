#pragma once

// Where a point comes to rest in a polynomial landscape in two dimensions, inside a square.
//
// Which minimum it reaches depends on its path, so the path is integrated. Each step solves the
// linearized flow exactly and corrects for the rest (an exponential Rosenbrock method of order 3),
// so steep valleys need no short steps. Near a minimum Newton's method takes over.

#include "throng/agents/morale/line_descent.h"

namespace throng::descent {

using Vector2 = std::array<double, 2>;

THRONG_ANYWHERE inline double inner(const Vector2& u, const Vector2& v) {
    return u[0] * v[0] + u[1] * v[1];
}

THRONG_ANYWHERE inline double largest(const Vector2& u) {
    return std::max(std::abs(u[0]), std::abs(u[1]));
}

THRONG_ANYWHERE inline Vector2 moved(const Vector2& from, const Vector2& direction,
                                     double distance = 1) {
    return {from[0] + distance * direction[0], from[1] + distance * direction[1]};
}

THRONG_ANYWHERE inline Vector2 confined(const Vector2& at, double limit) {
    return {std::clamp(at[0], -limit, limit), std::clamp(at[1], -limit, limit)};
}

/// The second derivatives of V.
struct Hessian {
    Vector2 diagonal{};
    double mixed = 0;

    THRONG_ANYWHERE Vector2 times(const Vector2& u) const {
        return {diagonal[0] * u[0] + mixed * u[1], diagonal[1] * u[1] + mixed * u[0]};
    }
};

/// V = product × xy, plus these terms for each coordinate s, where o is the other one.
struct Landscape {
    struct Terms {
        double s = 0;
        double ss = 0;
        double sss = 0;
        double ssss = 0;
        double sso = 0;
    };
    std::array<Terms, 2> terms{};
    double product = 0;

    /// −∇V. Both axes round alike, so that a line of symmetry is kept exactly.
    THRONG_ANYWHERE Vector2 force(const Vector2& at) const {
        Vector2 result{};
        for (int axis = 0; axis < 2; ++axis) {
            const Terms& own = terms[axis];
            const double s = at[axis];
            const double o = at[1 - axis];
            const std::array<double, 7> parts{own.s,
                                              2 * own.ss * s,
                                              3 * own.sss * s * s,
                                              4 * own.ssss * s * s * s,
                                              2 * own.sso * s * o,
                                              terms[1 - axis].sso * o * o,
                                              product * o};
            double size = 0;
            for (const double part : parts) {
                result[axis] -= part;
                size += std::abs(part);
            }
            result[axis] = beyond_rounding(result[axis], size);
        }
        return result;
    }

    THRONG_ANYWHERE Hessian hessian(const Vector2& at) const {
        Hessian result{{}, product + 2 * (terms[0].sso * at[0] + terms[1].sso * at[1])};
        for (int axis = 0; axis < 2; ++axis) {
            const Terms& own = terms[axis];
            const double s = at[axis];
            result.diagonal[axis] =
                2 * (own.ss + own.sso * at[1 - axis]) + s * (6 * own.sss + 12 * own.ssss * s);
        }
        return result;
    }

    /// No curvature changes faster than this, within `radius` of `at`.
    THRONG_ANYWHERE double third_derivative_bound(const Vector2& at, double radius) const {
        Vector2 pure{};
        for (int axis = 0; axis < 2; ++axis)
            pure[axis] = 6 * std::abs(terms[axis].sss) +
                         24 * std::abs(terms[axis].ssss) * (std::abs(at[axis]) + radius);
        return largest(pure) + 2.4 * (std::abs(terms[0].sso) + std::abs(terms[1].sso));
    }

    /// The force along `axis`, as a polynomial in that coordinate, with the other fixed at `o`.
    THRONG_ANYWHERE Polynomial force_along(int axis, double o) const {
        const Terms& own = terms[axis];
        return {-(own.s + (product + terms[1 - axis].sso * o) * o), -2 * (own.ss + own.sso * o),
                -3 * own.sss, -4 * own.ssss};
    }

    /// The force along `axis`, fixed at `s`, as a polynomial in the other coordinate.
    THRONG_ANYWHERE Polynomial force_across(int axis, double s) const {
        const Terms& own = terms[axis];
        return {-(own.s + s * (2 * own.ss + s * (3 * own.sss + 4 * own.ssss * s))),
                -(product + 2 * own.sso * s), -terms[1 - axis].sso};
    }
};

/// The eigenvalues and unit eigenvectors of a Hessian, the lower first.
struct Modes {
    Vector2 curvature{};
    std::array<Vector2, 2> direction{};

    THRONG_ANYWHERE Vector2 parts_of(const Vector2& u) const {
        return {inner(direction[0], u), inner(direction[1], u)};
    }
    THRONG_ANYWHERE Vector2 sum_of(const Vector2& parts) const {
        return moved(moved({}, direction[0], parts[0]), direction[1], parts[1]);
    }
};

THRONG_ANYWHERE inline Modes modes_of(const Hessian& hessian) {
    const double mean = (hessian.diagonal[0] + hessian.diagonal[1]) / 2;
    const double half = (hessian.diagonal[0] - hessian.diagonal[1]) / 2;
    const double radius = std::sqrt(half * half + hessian.mixed * hessian.mixed);
    if (radius == 0) return {{mean, mean}, {Vector2{1, 0}, Vector2{0, 1}}};
    Vector2 high =
        half >= 0 ? Vector2{radius + half, hessian.mixed} : Vector2{hessian.mixed, radius - half};
    high = moved({}, high, 1 / std::sqrt(inner(high, high)));
    // The smaller eigenvalue comes from the determinant, since a difference would lose it.
    const double large = mean >= 0 ? mean + radius : mean - radius;
    const double small =
        (hessian.diagonal[0] * hessian.diagonal[1] - hessian.mixed * hessian.mixed) / large;
    return {mean >= 0 ? Vector2{small, large} : Vector2{large, small},
            {Vector2{-high[1], high[0]}, high}};
}

/// How a mode of one curvature answers a force within a time.
struct Response {
    double fade = 1;       ///< the share of a force that is left at the end
    double to_steady = 0;  ///< the distance moved for each unit of force at the start
    double to_rising = 0;  ///< the same for a force that rises to one unit as the time's square
};

THRONG_ANYWHERE inline Response response_of(double curvature, double time) {
    // Growth is capped to stay finite: on a ridge, where it multiplies zero, time is not limited.
    if (curvature * time < -64) time = -64 / curvature;
    const double z = -curvature * time;
    if (z < -64) return {0, 1 / curvature, (1 + 2 / z + 2 / (z * z)) / curvature};
    // (e^z − 1 − z − z²/2) / z³
    const auto remainder = [](double w) {
        return 1.0 / 6 + w * (1.0 / 24 + w * (1.0 / 120 + w * (1.0 / 720 + w / 5040)));
    };
    if (std::abs(z) < 0.5) {
        const double first = 1 + z * (0.5 + z * remainder(z));
        return {1 + z * first, time * first, 2 * time * remainder(z)};
    }
    const double w = z / 64;
    double fade = 1 + w * (1 + w * (0.5 + w * remainder(w)));
    for (int squarings = 0; squarings < 6; ++squarings) fade *= fade;
    return {fade, time * (fade - 1) / z, 2 * time * (fade - 1 - z - z * z / 2) / (z * z * z)};
}

/// One point's way down. Each call of `advance` does a bounded amount of work.
class PlaneDescent {
public:
    THRONG_ANYWHERE PlaneDescent(const Landscape& landscape, const Vector2& from, double limit)
        : landscape_(landscape), limit_(limit), at_(from) {}

    THRONG_ANYWHERE const Vector2& place() const { return at_; }

    /// False once the point rests.
    THRONG_ANYWHERE bool advance() {
        force_ = landscape_.force(at_);
        for (int axis = 0; axis < 2; ++axis)
            if (std::abs(at_[axis]) == limit_ && force_[axis] * at_[axis] > 0) return slide(axis);
        hessian_ = landscape_.hessian(at_);
        modes_ = modes_of(hessian_);
        push_ = modes_.parts_of(force_);
        const double tolerance = std::min(tolerance_at(at_[0]), tolerance_at(at_[1]));
        Vector2 newton{};
        if (is_captured(newton)) {
            at_ = moved(at_, newton);
            return std::abs(newton[0]) > tolerance_at(at_[0]) ||
                   std::abs(newton[1]) > tolerance_at(at_[1]);
        }
        if (is_still(0, tolerance) && is_still(1, tolerance)) return nudge();
        try_step();
        return true;
    }

private:
    /// Slides along the wall that holds `axis`. True if the wall lets go before the point rests.
    THRONG_ANYWHERE bool slide(int axis) {
        const int other = 1 - axis;
        const double rest = rest_on_line(landscape_.force_along(other, at_[axis]), at_[other],
                                         other == 0 ? -1 : 1, limit_);
        const double release =
            first_root(landscape_.force_across(axis, at_[axis]), at_[other], rest);
        const double beyond = nudge_at(release);
        at_[other] = std::clamp(rest, release - beyond, release + beyond);
        time_ = 0;
        if (at_[other] != rest) return true;
        hessian_ = landscape_.hessian(at_);
        const double outward = landscape_.force(at_)[axis] * (at_[axis] > 0 ? 1 : -1);
        if (outward > std::abs(hessian_.mixed) * beyond) return false;
        // Nothing presses the point to the wall, so it may be on a saddle.
        modes_ = modes_of(hessian_);
        return nudge();
    }

    /// Whether the landscape is convex all around the end of Newton's step, as far out as the
    /// point is. The flow then ends at the same minimum as Newton's method.
    THRONG_ANYWHERE bool is_captured(Vector2& newton) const {
        if (modes_.curvature[0] <= 0) return false;
        newton = modes_.sum_of({push_[0] / modes_.curvature[0], push_[1] / modes_.curvature[1]});
        const double length = std::sqrt(inner(newton, newton));
        // A minimum too shallow to outlast a nudge may be none.
        const double radius = 3 * length + nudge_at(largest(at_));
        return radius * landscape_.third_derivative_bound(at_, radius) < modes_.curvature[0] &&
               largest(moved(at_, newton)) <= limit_;
    }

    THRONG_ANYWHERE bool is_still(int mode, double tolerance) const {
        return std::abs(push_[mode]) <= std::max(modes_.curvature[mode], 0.0) * tolerance;
    }

    /// Leaves a resting point that is no minimum: toward −x, else +y, else any way downhill.
    THRONG_ANYWHERE bool nudge() {
        Vector2 soft = modes_.direction[0];
        if (soft[0] > 0 || (soft[0] == 0 && soft[1] < 0)) soft = moved({}, soft, -1);
        time_ = 0;
        return nudge_toward({-1, 0}) || nudge_toward({0, 1}) || nudge_toward(soft, true) ||
               nudge_toward(moved({}, soft, -1), true) || nudge_toward({1, 0}) ||
               nudge_toward({0, -1}) || nudge_toward({-1, 1}) || nudge_toward({-1, -1}) ||
               nudge_toward({1, 1}) || nudge_toward({1, -1});
    }

    /// A valley may curve away from its tangent, and lead downhill only along its floor.
    THRONG_ANYWHERE bool nudge_toward(const Vector2& direction, bool along_floor = false) {
        double size = nudge_at(largest(at_));
        for (int growths = 0; growths <= nudge_growths; ++growths, size *= 4) {
            Vector2 to = moved(at_, direction, size);
            if (along_floor && modes_.curvature[1] > 0) {
                const double sideways =
                    inner(landscape_.force(to), modes_.direction[1]) / modes_.curvature[1];
                if (std::abs(sideways) < size) to = moved(to, modes_.direction[1], sideways);
            }
            to = confined(to, limit_);
            const double push = inner(landscape_.force(to), moved(to, at_, -1));
            if (push > 0) at_ = to;
            if (push != 0) return push > 0;
        }
        return false;
    }

    /// Follows the flow for `time_` if that is accurate, and chooses the next time to try.
    THRONG_ANYWHERE void try_step() {
        if (time_ == 0) time_ = 0.1 / std::max(largest(modes_.curvature), 1e-12);
        const std::array<Response, 2> response{response_of(modes_.curvature[0], time_),
                                               response_of(modes_.curvature[1], time_)};
        const Vector2 parts{push_[0] * response[0].to_steady, push_[1] * response[1].to_steady};
        const Vector2 move = modes_.sum_of(parts);
        const Vector2 end = moved(at_, move);

        // What the linear flow leaves out of the force at the end. Its slope is judged too, since
        // a step over a hill may by chance leave nothing out.
        const Vector2 expected = hessian_.times(move);
        const Vector2 missed =
            modes_.parts_of(moved(moved(landscape_.force(end), force_, -1), expected));
        const Vector2 slope =
            modes_.parts_of(moved(landscape_.hessian(end).times(move), expected, -1));
        const Vector2 correction{missed[0] * response[0].to_rising,
                                 missed[1] * response[1].to_rising};
        const double doubt =
            largest({slope[0] * response[0].to_rising, slope[1] * response[1].to_rising}) / 2;
        const double allowed = 0.005 * largest(parts) + tolerance_at(largest(at_)) / 16;
        const double error = std::max(largest(correction), doubt) / allowed;

        const Vector2 corrected = moved(end, modes_.sum_of(correction));
        const double inside = share_inside(corrected, parts, response);
        double factor = std::clamp(0.8 / std::sqrt(error + 1e-9), 0.1, 10.0);
        if (inside < 1)
            factor = std::min(factor, std::clamp(inside, 0.1, 0.7));
        else if (error <= 1)
            at_ = confined(corrected, limit_);
        time_ = std::min(time_ * factor, 1e60);
    }

    /// Roughly the share of a step that comes before it crosses a wall; 1 if it does not.
    THRONG_ANYWHERE double share_inside(const Vector2& end, const Vector2& parts,
                                        const std::array<Response, 2>& response) const {
        const double wall = limit_ + 1e-5;
        const Vector2 last_force =
            modes_.sum_of({push_[0] * response[0].fade, push_[1] * response[1].fade});
        double share = 1;
        const auto meet = [&](double from, double to) {
            if (std::abs(to) > wall)
                share = std::min(share, ((to > 0 ? wall : -wall) - from) / (to - from));
        };
        for (int axis = 0; axis < 2; ++axis) {
            meet(at_[axis], end[axis]);
            // A coordinate that turns back has gone out no further than one mode takes it.
            if (last_force[axis] * force_[axis] > 0) continue;
            for (int mode = 0; mode < 2; ++mode) {
                const double out = parts[mode] * modes_.direction[mode][axis];
                if (out * force_[axis] > 0) meet(at_[axis], at_[axis] + out);
            }
        }
        return share;
    }

    Landscape landscape_;
    double limit_;
    Vector2 at_;
    double time_ = 0;  ///< of the next step; 0 to start afresh

    Vector2 force_{};
    Hessian hessian_;
    Modes modes_;
    Vector2 push_{};  ///< the force along each mode
};

inline constexpr int most_plane_steps = 4000;

/// Follows −∇V from `from` to a minimum. Each coordinate is held within ±`limit`.
THRONG_ANYWHERE inline Vector2 rest_in_plane(const Landscape& landscape, const Vector2& from,
                                             double limit) {
    PlaneDescent descent(landscape, from, limit);
    for (int steps = 0; steps < most_plane_steps; ++steps)
        if (!descent.advance()) break;
    return descent.place();
}

}  // namespace throng::descent
