#include "throng/experiment/abc/normal.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace throng::abc {

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector mean_of_rows(const Matrix& rows, const Vector& weights) {
    Vector mean(rows.front().size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += weights[row] * rows[row][i];
    return mean;
}

Matrix covariance_of_rows(const Matrix& rows, const Vector& weights) {
    const Vector mean = mean_of_rows(rows, weights);
    Matrix covariance(mean.size(), Vector(mean.size()));
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t i = 0; i < mean.size(); ++i)
            for (std::size_t j = 0; j < mean.size(); ++j)
                covariance[i][j] +=
                    weights[row] * (rows[row][i] - mean[i]) * (rows[row][j] - mean[j]);
    return covariance;
}

Normal::Normal(Vector mean, const Matrix& covariance) : mean_(std::move(mean)) {
    for (std::size_t i = 0; i < mean_.size(); ++i) {
        Vector row;
        for (std::size_t j = 0; j < i; ++j)
            row.push_back((covariance[i][j] - dot(row, root_[j])) / root_[j][j]);
        row.push_back(std::sqrt(covariance[i][i] - dot(row, row)));
        root_.push_back(std::move(row));
    }
}

Normal Normal::standard(std::size_t dimensions) {
    Matrix identity(dimensions, Vector(dimensions));
    for (std::size_t i = 0; i < dimensions; ++i) identity[i][i] = 1;
    return {Vector(dimensions), identity};
}

Vector Normal::colored(const Vector& normals) const {
    Vector point = mean_;
    for (std::size_t i = 0; i < point.size(); ++i) point[i] += dot(root_[i], normals);
    return point;
}

Vector Normal::whitened(const Vector& point) const {
    Vector normals;
    normals.reserve(point.size());
    for (std::size_t i = 0; i < point.size(); ++i)
        normals.push_back((point[i] - mean_[i] - dot(normals, root_[i])) / root_[i][i]);
    return normals;
}

double Normal::log_density(const Vector& point) const {
    const Vector normals = whitened(point);
    double sum = -dot(normals, normals) / 2;
    for (std::size_t i = 0; i < root_.size(); ++i) sum -= std::log(root_[i][i]);
    return sum;
}

}  // namespace throng::abc
