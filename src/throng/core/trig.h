#pragma once

// The standard library's sin, cos and atan2 differ in their last bits between systems. These use
// only + − × ÷ and sqrt. Angles are in turns: 1 is 360°, and quarter turns come out exact.

namespace throng {

struct CosSin {
    double cos;
    double sin;
};

CosSin cos_sin(double turns);

/// The angle of (x, y), from −0.5 to 0.5 turns; 0 for the origin.
double angle_of(double x, double y);

}  // namespace throng
