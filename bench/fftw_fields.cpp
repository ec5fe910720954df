#include "fftw_fields.h"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng::bench {
namespace {

fftwf_complex* as_complex(float* parts) {
    return reinterpret_cast<fftwf_complex*>(parts);
}

}  // namespace

FftwFields::FftwFields(FieldPlan plan, const std::vector<Positions>& sources)
    : plan_(std::move(plan)),
      side_(plan_.lattice.nodes[0]),
      frequencies_(side_ * (side_ / 2 + 1)),
      spectrum_(zeros(2 * frequencies_)),
      product_(zeros(2 * frequencies_)),
      spare_(zeros(side_ * side_)),
      forward_(nullptr, fftwf_destroy_plan),
      inverse_(nullptr, fftwf_destroy_plan) {
    const int side = static_cast<int>(side_);
    forward_.reset(
        fftwf_plan_dft_r2c_2d(side, side, spare_.get(), as_complex(spectrum_.get()), FFTW_MEASURE));
    inverse_.reset(
        fftwf_plan_dft_c2r_2d(side, side, as_complex(product_.get()), spare_.get(), FFTW_MEASURE));
    for (const Positions& agents : sources) densities_.push_back(density_of(agents));
    for (std::size_t field = 0; field < plan_.fields.size(); ++field) {
        fields_.push_back(zeros(side_ * side_));
        kernel_of_field_.push_back(kernel_for(field));
    }
}

FftwFields::Array FftwFields::zeros(std::size_t count) {
    Array array(fftwf_alloc_real(count), fftwf_free);
    std::fill_n(array.get(), count, 0.0F);
    return array;
}

FftwFields::Array FftwFields::density_of(const Positions& agents) const {
    constexpr std::size_t steps = 1U << Lattice::fraction_bits;
    Array density = zeros(side_ * side_);
    for (std::size_t i = 0; i < agents[0].size(); ++i) {
        const std::size_t x = agents[0][i] * side_ * steps >> 32U;
        const std::size_t y = agents[1][i] * side_ * steps >> 32U;
        const std::array across{steps - x % steps, x % steps};
        const std::array up{steps - y % steps, y % steps};
        for (std::size_t corner = 0; corner < 4; ++corner) {
            const std::size_t row = (y / steps + corner / 2) % side_;
            density.get()[row * side_ + (x / steps + corner % 2) % side_] +=
                static_cast<float>(across[corner % 2] * up[corner / 2]) / (steps * steps);
        }
    }
    return density;
}

// Fields with the same Gaussians share a table, which spares the cache.
std::size_t FftwFields::kernel_for(std::size_t field) {
    const std::vector<Gaussian>& gaussians = plan_.fields[field].gaussians;
    for (std::size_t earlier = 0; earlier < field; ++earlier)
        if (plan_.fields[earlier].gaussians == gaussians) return kernel_of_field_[earlier];

    const auto away = [&](std::size_t node) {
        return static_cast<double>(std::min(node, side_ - node)) * plan_.lattice.spacing[0];
    };
    for (std::size_t i = 0; i < side_ * side_; ++i) {
        const double r = std::hypot(away(i % side_), away(i / side_));
        double sum = 0;
        for (const Gaussian& gaussian : gaussians)
            sum += gaussian.height * std::exp(-r * r / (2 * gaussian.width * gaussian.width));
        spare_.get()[i] = static_cast<float>(sum);
    }
    fftwf_execute(forward_.get());
    std::vector<float>& kernel = kernels_.emplace_back(frequencies_);
    for (std::size_t k = 0; k < frequencies_; ++k)
        kernel[k] = spectrum_.get()[2 * k] / static_cast<float>(side_ * side_);
    return kernels_.size() - 1;
}

void FftwFields::convolve() {
    float* spectrum = spectrum_.get();
    float* product = product_.get();
    for (std::size_t source = 0; source < densities_.size(); ++source) {
        fftwf_execute_dft_r2c(forward_.get(), densities_[source].get(), as_complex(spectrum));
        for (std::size_t field = 0; field < fields_.size(); ++field) {
            if (plan_.fields[field].source != source) continue;
            const float* kernel = kernels_[kernel_of_field_[field]].data();
            for (std::size_t k = 0; k < frequencies_; ++k) {
                product[2 * k] = spectrum[2 * k] * kernel[k];
                product[2 * k + 1] = spectrum[2 * k + 1] * kernel[k];
            }
            fftwf_execute_dft_c2r(inverse_.get(), as_complex(product), fields_[field].get());
        }
    }
}

double FftwFields::difference_from(const FieldSet& other) const {
    double worst = 0;
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        const Raster raster = other.layer(field).raster;
        double largest = 0;
        double difference = 0;
        for (std::size_t i = 0; i < side_ * side_; ++i) {
            const double value = fields_[field].get()[i];
            const float theirs = raster.values[(side_ - i / side_) * raster.width + i % side_];
            if (!std::isfinite(theirs)) return HUGE_VAL;
            largest = std::max(largest, std::abs(value));
            difference = std::max(difference, std::abs(value - theirs));
        }
        worst = std::max(worst, difference / largest);
    }
    return worst;
}

}  // namespace throng::bench
