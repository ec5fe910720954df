#pragma once

// The little linear algebra that a fit needs, in up to a few dozen dimensions.

#include <cstddef>
#include <vector>

namespace throng::abc {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;  ///< by rows

double dot(const Vector& a, const Vector& b);

// Of rows, with weights that sum to 1.
Vector mean_of_rows(const Matrix& rows, const Vector& weights);
Matrix covariance_of_rows(const Matrix& rows, const Vector& weights);

/// A normal distribution in several dimensions.
class Normal {
public:
    /// `covariance` must be positive definite.
    Normal(Vector mean, const Matrix& covariance);
    static Normal standard(std::size_t dimensions);

    /// The point that independent standard normal numbers stand for, and the way back.
    Vector colored(const Vector& normals) const;
    Vector whitened(const Vector& point) const;

    /// Less a constant that depends only on the dimensions.
    double log_density(const Vector& point) const;

private:
    Vector mean_;
    Matrix root_;  ///< Cholesky's lower triangle
};

}  // namespace throng::abc
