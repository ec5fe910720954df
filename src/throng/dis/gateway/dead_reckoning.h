#pragma once

#include "throng/dis/gateway/geodesy.h"
#include "throng/dis/gateway/pdu.h"

namespace throng::dis {

/// All Earth-centered.
struct Estimate {
    Point location;
    Point velocity;
    Point forward;
};

/// Carries an entity on from its last PDU, by any of the standard's nine algorithms. An unknown
/// one leaves it where it was.
class Reckoner {
public:
    Reckoner() = default;
    explicit Reckoner(const Kinematics& motion);

    Estimate after(double seconds) const;

    const Kinematics& motion() const { return motion_; }

private:
    Kinematics motion_;
    Attitude attitude_{};
};

}  // namespace throng::dis
