#include "throng/fields/fft.h"

#include <algorithm>
#include <cmath>

#include "throng/core/exponential.h"
#include "throng/fields/fft-inl.h"

namespace throng {

// A Gaussian that is still steep at half the ring has a kink there, and so a spectrum that is no
// Gaussian.
std::vector<double> gaussian_spectrum(Word nodes, double width, Word period) {
    namespace plain = HWY_NAMESPACE;
    std::vector<plain::Complex<double>> line(nodes);
    for (Word node = 0; node < nodes; ++node) {
        const Word away = std::min(node, nodes - node);
        if (2 * away > period) continue;
        const double widths = node == 0 ? 0 : away / width;
        line[node].re = exponential(-0.5 * widths * widths) / nodes;
        // The node opposite is met in two copies.
        if (2 * away == period && period < nodes) line[node].re /= 2;
    }
    const Fft fft(nodes);
    const std::vector<double> twiddles = fft.twiddles<double>();
    plain::transform<plain::Direction::forward>(fft.view(twiddles.data()), line.data());

    std::vector<double> spectrum(nodes / 2 + 1);
    for (Word k = 0; k < spectrum.size(); ++k) spectrum[k] = line[fft.place_of(k)].re;
    // Each frequency stands for its negative too.
    double dropped = 0;
    while (spectrum.size() > 1 && (dropped += 2 * std::abs(spectrum.back())) < 0x1p-29)
        spectrum.pop_back();
    return spectrum;
}

}  // namespace throng
