#pragma once

// The tables of a 1-D fast Fourier transform; fft-inl.h has the arithmetic. It works in place. The
// forward transform leaves the frequencies scrambled and the inverse takes them so, since a
// convolution never needs them in order.

#include <array>
#include <vector>

#include "throng/core/portable.h"

namespace throng {

/// A pass that splits each block of radix × gap elements into `radix` blocks.
struct FftStage {
    Word radix;
    Word gap;       ///< between the elements of a butterfly
    Word twiddles;  ///< where the stage's own start
};

template <class Real>
struct FftView {
    static constexpr Word largest_size = 1U << 24U;

    Word size = 1;
    Word stage_count = 0;
    std::array<FftStage, 15> stages{};  ///< enough for 3¹⁵
    const Real* twiddles = nullptr;     ///< real and imaginary parts in turn
};

class Fft {
public:
    /// `size` is a product of twos, threes and fives.
    explicit Fft(Word size);

    /// Where the forward transform leaves a frequency.
    Word place_of(Word frequency) const;

    /// For float and double.
    template <class Real>
    std::vector<Real> twiddles() const;

    /// `table` is a copy of twiddles(), wherever the transform is to run.
    template <class Real>
    FftView<Real> view(const Real* table) const {
        return {shape_.size, shape_.stage_count, shape_.stages, table};
    }

private:
    FftView<float> shape_;
};

/// The transform of a Gaussian of height 1 on a ring of `nodes`, divided by `nodes`, from frequency
/// 0 up to at most nodes / 2. It ends where all the rest could not change a float of the Gaussian's
/// height. `width` is in nodes. Where the ring holds copies of a shorter one of `period` nodes, the
/// Gaussian ends at half of that.
std::vector<double> gaussian_spectrum(Word nodes, double width, Word period = ~Word{0});

}  // namespace throng
