#pragma once

#include <array>
#include <memory>
#include <vector>

#include "throng/fields/field_set.h"

struct fftwf_plan_s;

namespace throng::bench {

/// The fields of a square, wrapped world by FFTW: a real transform for each source, and a product
/// and an inverse transform for each field.
class FftwFields {
public:
    using Positions = std::array<std::vector<Word>, 2>;

    FftwFields(FieldPlan plan, const std::vector<Positions>& sources);

    void convolve();

    /// The worst difference, as a share of its field's largest value.
    double difference_from(const FieldSet& other) const;

private:
    using Array = std::unique_ptr<float, void (*)(void*)>;
    using Plan = std::unique_ptr<fftwf_plan_s, void (*)(fftwf_plan_s*)>;

    static Array zeros(std::size_t count);
    Array density_of(const Positions& agents) const;
    std::size_t kernel_for(std::size_t field);

    FieldPlan plan_;
    std::size_t side_;
    std::size_t frequencies_;
    Array spectrum_;
    Array product_;
    Array spare_;
    Plan forward_;
    Plan inverse_;
    std::vector<Array> densities_;
    std::vector<Array> fields_;
    std::vector<std::vector<float>> kernels_;  ///< spectra, which are real
    std::vector<std::size_t> kernel_of_field_;
};

}  // namespace throng::bench
