#include "throng/experiment/abc/sequential_abc.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "throng/core/random.h"
#include "throng/experiment/abc/regression.h"

namespace throng::abc {
namespace {

constexpr std::size_t max_rounds = 12;
constexpr std::size_t min_kept = 30;
constexpr double proposal_widening = 1.3;  // of the variance
constexpr double min_scale = 0.01;         // of a distance; less than this is a perfect match

double standard_normal(std::uint64_t seed, std::size_t run, std::size_t axis) {
    const auto words = philox4x32({static_cast<Word>(run), static_cast<Word>(axis), 0, 0}, seed);
    return std::sqrt(-2 * std::log(fraction_of(words[0]))) *
           std::cos(2 * std::numbers::pi * fraction_of(words[1]));
}

Vector in_unit_cube(Vector place) {
    for (double& value : place) value = std::erfc(-value / std::numbers::sqrt2) / 2;
    return place;
}

/// Weights that sum to 1, evened out by a power until they count for `share` of their number.
Vector tempered(const Vector& log_weights, double share) {
    const double top = std::ranges::max(log_weights);
    Vector weights(log_weights.size());
    for (double power = 1;; power *= 0.9) {
        for (std::size_t i = 0; i < weights.size(); ++i)
            weights[i] = std::exp(power * (log_weights[i] - top));
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (double& weight : weights) weight /= sum;
        if (share * static_cast<double>(weights.size()) * dot(weights, weights) <= 1)
            return weights;
    }
}

}  // namespace

SequentialAbc::SequentialAbc(std::size_t dimensions, std::int64_t runs, std::uint64_t seed)
    : dimensions_(dimensions),
      runs_(static_cast<std::size_t>(runs)),
      round_count_(std::clamp<std::size_t>(runs_ / (100 + 20 * dimensions), 2, max_rounds)),
      seed_(seed) {}

std::vector<Vector> SequentialAbc::propose() {
    const std::size_t round = rounds_.size();
    if (round == round_count_) return {};
    const std::size_t first = runs_ * round / round_count_;
    const std::size_t end = runs_ * (round + 1) / round_count_;
    rounds_.push_back({round == 0 ? Normal::standard(dimensions_) : next_proposal(), end - first});
    std::vector<Vector> points;
    for (std::size_t run = first; run < end; ++run) {
        Vector normals(dimensions_);
        for (std::size_t axis = 0; axis < dimensions_; ++axis)
            normals[axis] = standard_normal(seed_, run, axis);
        particles_.push_back({rounds_.back().proposal.colored(normals)});
        points.push_back(in_unit_cube(particles_.back().place));
    }
    return points;
}

void SequentialAbc::accept(std::vector<Discrepancy> round) {
    Matrix distances;
    auto particle = particles_.end() - std::ssize(round);
    for (Discrepancy& one : round) {
        distances.resize(std::max(distances.size(), one.distances.size()));
        for (std::size_t i = 0; i < one.distances.size(); ++i)
            distances[i].push_back(one.distances[i]);
        (particle++)->discrepancy = std::move(one);
    }
    // An observable that chance moves much counts for little (Prangle 2017).
    if (!distances.empty()) scales_.clear();
    for (Vector& column : distances) {
        std::ranges::sort(column);
        scales_.push_back(std::max(column[column.size() / 2], min_scale));
    }
}

std::vector<const SequentialAbc::Particle*> SequentialAbc::nearest(std::size_t count) const {
    std::vector<std::pair<double, const Particle*>> ranked;
    for (const Particle& particle : particles_) {
        Vector distances = particle.discrepancy.distances;
        for (std::size_t i = 0; i < distances.size(); ++i) distances[i] /= scales_[i];
        if (!distances.empty()) ranked.emplace_back(dot(distances, distances), &particle);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), std::max(count, min_kept)));
    std::vector<const Particle*> kept;
    kept.reserve(ranked.size());
    for (const auto& [distance, particle] : ranked) kept.push_back(particle);
    return kept;
}

Vector SequentialAbc::log_weights(const std::vector<const Particle*>& particles) const {
    Vector weights;
    for (const Particle* particle : particles) {
        const double prior = rounds_.front().proposal.log_density(particle->place);
        double mixture = 0;
        for (const auto& [proposal, runs] : rounds_)
            mixture +=
                static_cast<double>(runs) * std::exp(proposal.log_density(particle->place) - prior);
        weights.push_back(-std::log(mixture));
    }
    return weights;
}

Normal SequentialAbc::next_proposal() const {
    const std::vector<const Particle*> kept = nearest(rounds_.back().runs / 4);
    const Vector weights = tempered(log_weights(kept), 0.6);
    Matrix places;
    for (const Particle* particle : kept) places.push_back(particle->place);
    Matrix covariance = covariance_of_rows(places, weights);
    for (std::size_t i = 0; i < dimensions_; ++i) {
        // Few points make up correlations, and a proposal that believed them would lose ground.
        for (std::size_t j = 0; j < dimensions_; ++j)
            covariance[i][j] *= proposal_widening * (i == j ? 1 : 0.85);
        covariance[i][i] += 1e-8;
    }
    return {mean_of_rows(places, weights), covariance};
}

std::vector<Vector> SequentialAbc::posterior(std::size_t count) const {
    const std::vector<const Particle*> kept = nearest(std::max<std::size_t>(runs_ / 16, 60));
    const Vector weights = tempered(log_weights(kept), 0.4);
    Matrix places;
    Matrix offsets;
    for (const Particle* particle : kept) {
        places.push_back(particle->place);
        offsets.push_back(particle->discrepancy.offsets);
    }
    places = adjusted_by_regression(places, offsets, weights);
    std::vector<Vector> points;
    double reached = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        reached += weights[i] * static_cast<double>(count);
        while (static_cast<double>(points.size()) + 0.5 < reached)
            points.push_back(in_unit_cube(places[i]));
    }
    return points;
}

}  // namespace throng::abc
