#include "throng/experiment/abc/regression.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::abc {
namespace {

/// As shares of a statistic's variance. The last leaves a place as it is.
constexpr std::array ridges = {0.003, 0.03, 0.3, 3.0, 1e9};

/// The rows, centered and of variance 1, and then the data's own. A statistic of which the data's
/// value lies beyond all rows is one that the model cannot reach, and is left out.
Matrix standardized(const Matrix& offsets, const Vector& weights) {
    const Vector mean = mean_of_rows(offsets, weights);
    const Matrix covariance = covariance_of_rows(offsets, weights);
    Matrix rows(offsets.size() + 1);
    for (std::size_t i = 0; i < mean.size(); ++i) {
        const auto is_above = [&](const Vector& row) { return row[i] > 0; };
        const auto is_below = [&](const Vector& row) { return row[i] < 0; };
        if (std::ranges::none_of(offsets, is_above) || std::ranges::none_of(offsets, is_below))
            continue;
        const double spread = std::sqrt(covariance[i][i]);
        for (std::size_t row = 0; row < offsets.size(); ++row)
            rows[row].push_back((offsets[row][i] - mean[i]) / spread);
        rows.back().push_back(-mean[i] / spread);
    }
    return rows;
}

/// Rows in which the regression is a plain sum. Each column is what a statistic adds to the earlier
/// ones. Where that is far from all rows in the data's, no line holds, and it is left out.
Matrix whitened_rows(Matrix rows, Matrix covariance, double ridge) {
    constexpr double farthest = 3;  // standard deviations
    for (std::size_t i = 0; i < covariance.size(); ++i) covariance[i][i] += ridge;
    const Normal metric(Vector(covariance.size()), covariance);
    for (Vector& row : rows) row = metric.whitened(row);
    for (double& value : rows.back()) value = std::abs(value) > farthest ? 0 : value;
    return rows;
}

}  // namespace

Matrix adjusted_by_regression(const Matrix& places, const Matrix& offsets, const Vector& weights) {
    const Matrix rows = standardized(offsets, weights);
    const Matrix covariance = covariance_of_rows({rows.begin(), rows.end() - 1}, weights);
    const Vector mean = mean_of_rows(places, weights);
    Matrix adjusted = places;
    Vector least_error(mean.size(), HUGE_VAL);
    for (const double ridge : ridges) {
        const Matrix white = whitened_rows(rows, covariance, ridge);
        for (std::size_t axis = 0; axis < mean.size(); ++axis) {
            Vector slope(covariance.size());
            for (std::size_t row = 0; row < places.size(); ++row)
                for (std::size_t i = 0; i < slope.size(); ++i)
                    slope[i] += weights[row] * white[row][i] * (places[row][axis] - mean[axis]);
            // Each residual is that of a line fitted without its row, so that the line's own
            // uncertainty stays in the posterior.
            Vector residuals;
            double error = 0;
            for (std::size_t row = 0; row < places.size(); ++row) {
                const double leverage = weights[row] * (1 + dot(white[row], white[row]));
                residuals.push_back((places[row][axis] - mean[axis] - dot(slope, white[row])) /
                                    (1 - leverage));
                error += weights[row] * residuals.back() * residuals.back();
            }
            if (!(error < least_error[axis])) continue;
            least_error[axis] = error;
            for (std::size_t row = 0; row < places.size(); ++row)
                adjusted[row][axis] = mean[axis] + dot(slope, white.back()) + residuals[row];
        }
    }
    return adjusted;
}

}  // namespace throng::abc
