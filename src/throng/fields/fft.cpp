#include "throng/fields/fft.h"

#include <stdexcept>

#include "throng/core/trig.h"

namespace throng {

Fft::Fft(Word size) : shape_{size} {
    if (size == 0 || size > FftView<float>::largest_size)
        throw std::invalid_argument("the size of a transform is out of range");
    Word left = size;
    Word twiddle_count = 0;
    const auto add_stage = [&](Word radix) {
        left /= radix;
        shape_.stages.at(shape_.stage_count++) = {radix, left, twiddle_count};
        twiddle_count += 2 * (radix - 1) * left;
    };
    // The last stage needs no twiddles, which saves the most with the largest radix.
    if (__builtin_ctz(size) % 2 == 1) add_stage(2);
    for (const Word radix : {3U, 4U, 5U})
        while (left % radix == 0) add_stage(radix);
    if (left != 1) throw std::invalid_argument("the size of a transform has a factor above 5");
}

Word Fft::place_of(Word frequency) const {
    Word place = 0;
    for (Word i = 0; i < shape_.stage_count; ++i) {
        place += frequency % shape_.stages[i].radix * shape_.stages[i].gap;
        frequency /= shape_.stages[i].radix;
    }
    return place;
}

template <class Real>
std::vector<Real> Fft::twiddles() const {
    std::vector<Real> table;
    for (Word i = 0; i < shape_.stage_count; ++i) {
        const FftStage& stage = shape_.stages[i];
        for (Word offset = 0; offset < stage.gap; ++offset) {
            for (Word leg = 1; leg < stage.radix; ++leg) {
                const CosSin turn =
                    cos_sin(-static_cast<double>(offset * leg) / (stage.radix * stage.gap));
                table.push_back(static_cast<Real>(turn.cos));
                table.push_back(static_cast<Real>(turn.sin));
            }
        }
    }
    return table;
}

template std::vector<float> Fft::twiddles() const;
template std::vector<double> Fft::twiddles() const;

}  // namespace throng
