// The arithmetic of the Fourier transform, for any kind of number. With Floats each lane holds a
// transform of its own, so every SIMD target and a GPU round alike.
//
// Included once for each SIMD target.
#if defined(THRONG_FFT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FFT_INL_H
#undef THRONG_FFT_INL_H
#else
#define THRONG_FFT_INL_H
#endif

#include <cstddef>

#include "throng/core/lanes/lanes-inl.h"
#include "throng/fields/fft.h"

THRONG_LANES_BEGIN

template <class Number>
struct alignas(2 * sizeof(Number)) Complex {
    Number re;
    Number im;

    THRONG_LANES Complex operator+(const Complex& b) const { return {re + b.re, im + b.im}; }
    THRONG_LANES Complex operator-(const Complex& b) const { return {re - b.re, im - b.im}; }
    THRONG_LANES Complex operator*(Number factor) const { return {re * factor, im * factor}; }
    THRONG_LANES Complex plus_i(const Complex& b) const { return {re - b.im, im + b.re}; }
    THRONG_LANES Complex minus_i(const Complex& b) const { return {re + b.im, im - b.re}; }
    THRONG_LANES Complex turned(Number cos, Number sin) const {
        return {re * cos - im * sin, re * sin + im * cos};
    }
};

enum class Direction { forward, inverse };

/// The forward transform of 2, 3, 4 or 5 numbers.
template <class Real, class Number, std::size_t Radix>
THRONG_LANES void small_transform(std::array<Complex<Number>, Radix>& x) {
    if constexpr (Radix == 2) {
        const auto difference = x[0] - x[1];
        x[0] = x[0] + x[1];
        x[1] = difference;
    } else if constexpr (Radix == 3) {
        const auto sum = x[1] + x[2];
        const auto odd = (x[1] - x[2]) * static_cast<Real>(0.86602540378443865);  // sin 120°
        const auto even = x[0] - sum * static_cast<Real>(0.5);
        x[0] = x[0] + sum;
        x[1] = even.minus_i(odd);
        x[2] = even.plus_i(odd);
    } else if constexpr (Radix == 4) {
        const auto even_sum = x[0] + x[2];
        const auto even_difference = x[0] - x[2];
        const auto odd_sum = x[1] + x[3];
        const auto odd_difference = x[1] - x[3];
        x[0] = even_sum + odd_sum;
        x[1] = even_difference.minus_i(odd_difference);
        x[2] = even_sum - odd_sum;
        x[3] = even_difference.plus_i(odd_difference);
    } else {
        constexpr auto cos_72 = static_cast<Real>(0.30901699437494742);
        constexpr auto cos_144 = static_cast<Real>(-0.80901699437494742);
        constexpr auto sin_72 = static_cast<Real>(0.95105651629515357);
        constexpr auto sin_144 = static_cast<Real>(0.58778525229247313);
        const auto outer_sum = x[1] + x[4];
        const auto outer_difference = x[1] - x[4];
        const auto inner_sum = x[2] + x[3];
        const auto inner_difference = x[2] - x[3];
        const auto outer_even = x[0] + (outer_sum * cos_72 + inner_sum * cos_144);
        const auto inner_even = x[0] + (outer_sum * cos_144 + inner_sum * cos_72);
        const auto outer_odd = outer_difference * sin_72 + inner_difference * sin_144;
        const auto inner_odd = outer_difference * sin_144 - inner_difference * sin_72;
        x[0] = x[0] + (outer_sum + inner_sum);
        x[1] = outer_even.minus_i(outer_odd);
        x[2] = inner_even.minus_i(inner_odd);
        x[3] = inner_even.plus_i(inner_odd);
        x[4] = outer_even.plus_i(outer_odd);
    }
}

/// The inverse does the forward steps in the other order, with real and imaginary parts swapped.
template <Direction Way, std::size_t Radix, bool Twiddled, class Number, class Real>
THRONG_LANES void butterfly(Complex<Number>* first, std::size_t gap, const Real* twiddles) {
    constexpr bool inverse = Way == Direction::inverse;
    std::array<Complex<Number>, Radix> x;
    THRONG_UNROLLED
    for (std::size_t leg = 0; leg < Radix; ++leg) {
        (inverse ? x[leg].im : x[leg].re) = first[leg * gap].re;
        (inverse ? x[leg].re : x[leg].im) = first[leg * gap].im;
    }
    if constexpr (!inverse) small_transform<Real>(x);
    if constexpr (Twiddled) {
        THRONG_UNROLLED
        for (std::size_t leg = 1; leg < Radix; ++leg)
            x[leg] = x[leg].turned(twiddles[2 * leg - 2], twiddles[2 * leg - 1]);
    }
    if constexpr (inverse) small_transform<Real>(x);
    THRONG_UNROLLED
    for (std::size_t leg = 0; leg < Radix; ++leg) {
        first[leg * gap].re = inverse ? x[leg].im : x[leg].re;
        first[leg * gap].im = inverse ? x[leg].re : x[leg].im;
    }
}

/// On a GPU the threads of a block share the butterflies.
template <Direction Way, std::size_t Radix, class Number, class Real>
THRONG_LANES void run_butterflies(Complex<Number>* line, Word size, Word gap,
                                  const Real* twiddles) {
    constexpr std::size_t per_butterfly = 2 * (Radix - 1);
#ifdef __CUDACC__
    for (Word i = threadIdx.x; i < size / Word{Radix}; i += blockDim.x) {
        if (gap == 1) {
            butterfly<Way, Radix, false>(line + i * Radix, 1, twiddles);
        } else {
            const Word offset = i % gap;
            butterfly<Way, Radix, true>(line + (i - offset) * Radix + offset, gap,
                                        twiddles + offset * per_butterfly);
        }
    }
    __syncthreads();
#else
    if (gap == 1) {
        for (Complex<Number>* block = line; block != line + size; block += Radix)
            butterfly<Way, Radix, false>(block, 1, twiddles);
        return;
    }
    for (Complex<Number>* block = line; block != line + size; block += Radix * gap)
        for (std::size_t offset = 0; offset < gap; ++offset)
            butterfly<Way, Radix, true>(block + offset, gap, twiddles + offset * per_butterfly);
#endif
}

/// Runs a stage on `size` elements, which are whole blocks of it.
template <Direction Way, class Number, class Real>
THRONG_RARELY void run_stage(const FftView<Real>& fft, Word index, Complex<Number>* line,
                             Word size) {
    const FftStage stage = fft.stages[index];
    const Real* twiddles = fft.twiddles + stage.twiddles;
    switch (stage.radix) {
        case 2:
            return run_butterflies<Way, 2>(line, size, stage.gap, twiddles);
        case 3:
            return run_butterflies<Way, 3>(line, size, stage.gap, twiddles);
        case 4:
            return run_butterflies<Way, 4>(line, size, stage.gap, twiddles);
        default:
            return run_butterflies<Way, 5>(line, size, stage.gap, twiddles);
    }
}

/// Runs the stages from `first` on, on one block of that stage.
template <Direction Way, class Number, class Real>
THRONG_LANES void run_stages(const FftView<Real>& fft, Word first, Complex<Number>* line,
                             Word size) {
    for (Word i = first; i < fft.stage_count; ++i)
        run_stage<Way>(fft, Way == Direction::forward ? i : fft.stage_count - 1 - (i - first), line,
                       size);
}

#ifndef __CUDACC__
/// Neither direction divides by the size. A long line is split until its blocks fit the fastest
/// cache, and each block is finished there.
template <Direction Way, class Number, class Real>
void transform(const FftView<Real>& fft, Complex<Number>* line, Word first = 0) {
    constexpr std::size_t cached_bytes = 20'000;
    if (first == fft.stage_count) return;
    const FftStage stage = fft.stages[first];
    const Word size = stage.radix * stage.gap;
    if (size * sizeof(*line) <= cached_bytes) return run_stages<Way>(fft, first, line, size);
    if (Way == Direction::forward) run_stage<Way>(fft, first, line, size);
    for (Word block = 0; block < size; block += stage.gap)
        transform<Way>(fft, line + block, first + 1);
    if (Way == Direction::inverse) run_stage<Way>(fft, first, line, size);
}
#endif

THRONG_LANES_END

#endif
