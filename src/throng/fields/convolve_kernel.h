#pragma once

// The fields of one source, in three passes:
//
// 1. Rows are transformed two at a time, as the real and the imaginary parts of one line.
// 2. Each column of frequencies is transformed, and then filtered and transformed back for each
// blur.
// 3. Each blur's rows are transformed back, two at a time, and mixed into the fields.

#include "throng/core/device.h"
#include "throng/fields/fft.h"
#include "throng/fields/sheet.h"

namespace throng {

/// The density convolved with a Gaussian of height 1. Fields with a width in common share one.
struct Blur {
    Word columns;        ///< the frequencies along x that it has
    const Word* across;  ///< their factors, and zeros up to a whole vector
    const float* up;     ///< the factors along y, in the transform's order
    /// Complex numbers between the passes: strips of one column a lane, each from row 0 up.
    Word* strips;
};

struct Term {
    Word blur;
    float height;
};

/// A field as a sum of blurs.
struct Mix {
    const Term* terms;
    Word term_count;
    Word* values;  ///< the sheet's first element
    Word* largest;
};

struct ConvolveJob {
    Sheet sheet;
    FftView<float> across;
    FftView<float> up;
    /// Where `across` leaves the frequencies k and −k. Past half its size, up to a whole vector,
    /// both name a spare element after the line.
    const Word* places;
    const Word* mirrors;
    Word strip_length;

    const Word* density;
    /// The first has the most columns, and its strips hold the density's spectrum before its own.
    const Blur* blurs;
    Word blur_count;
    const Mix* mixes;
    Word mix_count;

    Word* scratch;
    Word hands;  ///< the threads, or blocks of a GPU, that have scratch memory
    std::size_t words_a_hand;
};

/// The complex numbers that a hand needs for each blur on the processor.
constexpr Word line_length(Word size) {
    return round_up(size, Lattice::widest_vector) + 1;
}

/// A GPU keeps lines up to this size in a block's shared memory, and needs no scratch for them.
inline constexpr Word longest_shared_line = 6000;

/// Each mix's `largest` must start at zero.
void convolve_on_host(Device& device, const ConvolveJob& job);

namespace on_gpu {
/// `columns` are those of the first blur.
void convolve(const ConvolveJob& job, Word columns);
}  // namespace on_gpu

}  // namespace throng
