#include <gtest/gtest.h>

#include <complex>
#include <numbers>
#include <random>

#include "throng/fields/fft-inl.h"
#include "throng/fields/fft.h"

namespace throng {
namespace {

namespace scalar = HWY_NAMESPACE;

bool is_smooth(Word size) {
    for (const Word prime : {2, 3, 5})
        while (size % prime == 0) size /= prime;
    return size == 1;
}

template <class Real>
void expect_plain_dft(Word size, double tolerance) {
    std::mt19937 random(size);
    const auto draw = [&] { return static_cast<Real>(random() % 2001) / 1000 - 1; };
    std::vector<scalar::Complex<Real>> given(size);
    for (auto& number : given) number = {draw(), draw()};
    std::vector<std::complex<double>> roots(size);
    for (Word i = 0; i < size; ++i) roots[i] = std::polar(1.0, -2 * std::numbers::pi * i / size);

    const Fft fft(size);
    const std::vector<Real> twiddles = fft.twiddles<Real>();
    auto line = given;
    scalar::transform<scalar::Direction::forward>(fft.view(twiddles.data()), line.data());
    for (Word k = 0; k < size; k += size / 500 * 6 + 1) {
        std::complex<double> sum;
        for (Word i = 0; i < size; ++i)
            sum += std::complex<double>(given[i].re, given[i].im) * roots[i * k % size];
        const auto found = line[fft.place_of(k)];
        ASSERT_LT(std::abs(sum - std::complex<double>(found.re, found.im)),
                  tolerance * std::sqrt(size))
            << "frequency " << k << " of " << size;
    }
    scalar::transform<scalar::Direction::inverse>(fft.view(twiddles.data()), line.data());
    for (Word i = 0; i < size; ++i) {
        ASSERT_NEAR(line[i].re / size, given[i].re, tolerance) << size;
        ASSERT_NEAR(line[i].im / size, given[i].im, tolerance) << size;
    }
}

TEST(Fft, MatchesAPlainDftAtEverySize) {
    for (Word size = 1; size <= 6000; ++size) {
        if (!is_smooth(size)) continue;
        expect_plain_dft<float>(size, 1e-6);
        expect_plain_dft<double>(size, 1e-13);
    }
}

TEST(Fft, RefusesOtherSizes) {
    for (const Word size : {0U, 7U, 22U, 1U << 25U})
        EXPECT_THROW(Fft{size}, std::invalid_argument) << size;
}

TEST(Spectrum, IsShortForAWideBellUnlessThatIsStillSteepAtHalfTheRing) {
    EXPECT_EQ(gaussian_spectrum(1024, 1.5).size(), 513);
    EXPECT_LT(gaussian_spectrum(1024, 8).size(), 125);
    EXPECT_GT(gaussian_spectrum(1024, 300).size(), 400);
}

}  // namespace
}  // namespace throng
