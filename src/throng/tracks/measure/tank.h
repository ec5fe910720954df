#pragma once

#include "throng/tracks/tracks.h"

namespace throng {

/// The walls around the animals, seen from above, in the unit of the results.
struct Tank {
    enum class Shape { round, box };

    Shape shape = Shape::round;
    Point center{};
    Point half{};  ///< from the center to the walls along x and y: of a round one, its radius twice

    struct Wall {
        double gap = 0;   ///< negative beyond the wall
        Point outward{};  ///< of any length; zero in the very middle of a round tank
    };
    Wall nearest_wall(const Point& position) const;

    double area() const;
};

/// "round" or "box"
const char* name_of(Tank::Shape shape);

struct FittedTank {
    Tank tank;
    double fill = 0;  ///< the share of its area that the convex hull of the positions covers

    /// Whether the positions outline it, as they do not in open country or in a short film.
    bool is_outlined() const { return fill >= least_fill(); }
    /// Any round blob covers 79% of its box, so a box needs visits to its corners.
    double least_fill() const { return tank.shape == Tank::Shape::round ? 0.8 : 0.92; }
};

/// The smallest circle, or box along the axes, around the positions of evenly spaced frames, less a
/// tracker's strays. Without a `shape`, the one that they outline better. Nothing if they
/// have no area.
std::optional<FittedTank> fit_tank(TrackSource& tracks, std::optional<Tank::Shape> shape = {});

/// What the user says about the tank.
struct TankChoice {
    bool is_wanted = true;
    std::optional<Tank::Shape> shape;  ///< to be fitted, unless `given`
    std::optional<Tank> given;
};

/// Reads "auto", "none", "round", "box", "round:X,Y,RADIUS" or "box:X0,Y0,X1,Y1".
/// Throws InputError.
TankChoice parse_tank(std::string_view text, std::string_view option = "--tank");

/// By default a run's own walls, and for other tracks a fitted tank if they outline one.
/// Throws InputError for a given tank that does not hold the positions.
std::optional<Tank> choose_tank(TrackSource& tracks, const TankChoice& choice,
                                std::string_view option = "--tank");

}  // namespace throng
