// The passes of convolve_kernel.cpp, with a block of threads for each line. Strips are one column
// wide.

#include <algorithm>

#include "throng/fields/convolve_kernel.h"
#include "throng/fields/fft-inl.h"

namespace throng::on_gpu {
namespace {

using Element = Complex<float>;

__device__ Element* strip_of(const ConvolveJob& job, const Blur& blur, Word column) {
    return reinterpret_cast<Element*>(blur.strips) + std::size_t{column} * job.strip_length;
}

template <Direction Way>
THRONG_LANES void transform(const FftView<float>& fft, Element* line) {
    __syncthreads();
    run_stages<Way>(fft, 0, line, fft.size);
}

struct ForwardRows {
    THRONG_LANES static void run(const ConvolveJob& job, Word pair, Element* line) {
        const Word* even = job.density + 2 * pair * job.sheet.stride;
        const Word* odd = even + job.sheet.stride;
        for (Word x = threadIdx.x; x < job.across.size; x += block_threads)
            line[x] =
                x < job.sheet.used[0] ? Element{floats_of(even[x]), floats_of(odd[x])} : Element{};
        transform<Direction::forward>(job.across, line);
        const Blur blur = job.blurs[0];
        for (Word k = threadIdx.x; k < blur.columns; k += block_threads) {
            const Element own = line[job.places[k]];
            const Element mirror = line[job.mirrors[k]];
            Element* to = strip_of(job, blur, k) + 2 * pair;
            to[0] = {own.re + mirror.re, own.im - mirror.im};
            to[1] = {own.im + mirror.im, mirror.re - own.re};
        }
    }
};

struct FilterColumns {
    THRONG_LANES static void run(const ConvolveJob& job, Word column, Element* line) {
        const Word size = job.up.size;
        Element* spectrum = strip_of(job, job.blurs[0], column);
        for (Word y = threadIdx.x; y < size; y += block_threads)
            line[y] = y < job.sheet.used[1] ? spectrum[y] : Element{};
        transform<Direction::forward>(job.up, line);
        // Between transforms, each thread touches only its own elements.
        for (Word y = threadIdx.x; y < size; y += block_threads) spectrum[y] = line[y];
        for (Word index = job.blur_count; index-- > 0;) {
            const Blur blur = job.blurs[index];
            if (column >= blur.columns) continue;
            const float across = floats_of(blur.across[column]);
            for (Word y = threadIdx.x; y < size; y += block_threads)
                line[y] = spectrum[y] * (across * blur.up[y]);
            transform<Direction::inverse>(job.up, line);
            Element* strip = strip_of(job, blur, column);
            for (Word y = threadIdx.x; y < round_up(size, 2); y += block_threads)
                strip[y] = y < size ? line[y] : Element{};
        }
    }
};

/// An item is one field's pair of rows.
struct InverseRows {
    THRONG_LANES static void run(const ConvolveJob& job, Word item, Element* line) {
        const Mix mix = job.mixes[item % job.mix_count];
        const Word row = item / job.mix_count * 2;
        const Word height = min(2U, job.sheet.used[1] - row);
        float largest = 0;
        for (Word index = 0; index < mix.term_count; ++index) {
            const Term term = mix.terms[index];
            join_spectra(job, job.blurs[term.blur], row, line);
            transform<Direction::inverse>(job.across, line);
            largest = 0;
            for (Word y = 0; y < height; ++y) {
                Word* to = mix.values + (row + y) * job.sheet.stride;
                for (Word x = threadIdx.x; x < job.sheet.used[0]; x += block_threads) {
                    const float sum = (index == 0 ? 0.0F : floats_of(to[x])) +
                                      (y == 0 ? line[x].re : line[x].im) * term.height;
                    to[x] = words_of(sum);
                    largest = max(largest, fabsf(sum));
                }
            }
            __syncthreads();
        }
        for (int step = warpSize / 2; step > 0; step /= 2)
            largest = max(largest, __shfl_xor_sync(~0U, largest, step));
        // The bits of floats that are not negative are ordered like the floats.
        if (threadIdx.x % warpSize == 0 && words_of(largest) > *mix.largest)
            atomicMax(mix.largest, words_of(largest));
    }

    THRONG_LANES static void join_spectra(const ConvolveJob& job, const Blur blur, Word row,
                                          Element* line) {
        for (Word k = threadIdx.x; k <= job.across.size / 2; k += block_threads) {
            const Element* from = strip_of(job, blur, k) + row;
            const Element even = k < blur.columns ? from[0] : Element{};
            const Element odd = k < blur.columns ? from[1] : Element{};
            line[job.mirrors[k]] = {even.re + odd.im, odd.re - even.im};
            line[job.places[k]] = {even.re - odd.im, odd.re + even.im};
        }
    }
};

template <class Pass>
__global__ void __launch_bounds__(block_threads)
    in_shared_memory(const __grid_constant__ ConvolveJob job) {
    extern __shared__ Element shared_line[];
    Pass::run(job, blockIdx.x, shared_line);
}

template <class Pass>
__global__ void __launch_bounds__(block_threads)
    in_scratch(const __grid_constant__ ConvolveJob job, Word count) {
    auto* line = reinterpret_cast<Element*>(job.scratch + blockIdx.x * job.words_a_hand);
    for (Word item = blockIdx.x; item < count; item += gridDim.x) {
        Pass::run(job, item, line);
        __syncthreads();
    }
}

template <class Pass>
void run_pass(const ConvolveJob& job, Word count, Word line_size) {
    if (line_size <= longest_shared_line) {
        in_shared_memory<Pass><<<count, block_threads, line_size * sizeof(Element)>>>(job);
    } else {
        in_scratch<Pass><<<std::min(count, job.hands), block_threads>>>(job, count);
    }
    check(cudaGetLastError());
}

/// A thread for each column and each row fills its three nodes outside the world.
__global__ void repeat_edges(const __grid_constant__ ConvolveJob job) {
    const auto width = static_cast<int>(job.sheet.used[0]);
    const auto height = static_cast<int>(job.sheet.used[1]);
    const auto stride = static_cast<int>(job.sheet.stride);
    const auto along = static_cast<int>(thread_index() / job.mix_count) - 1;
    Word* values = job.mixes[thread_index() % job.mix_count].values;
    const auto repeat = [&](int x, int y) {
        values[y * stride + x] = values[(y + height) % height * stride + (x + width) % width];
    };
    for (const int past : {-1, 0, 1}) {
        if (along < width + 2) repeat(along, past < 0 ? past : height + past);
        if (along >= 0 && along < height) repeat(past < 0 ? past : width + past, along);
    }
}

}  // namespace

void convolve(const ConvolveJob& job, Word columns) {
    const auto [width, height] = job.sheet.used;
    const Word pairs = (height + 1) / 2;
    run_pass<ForwardRows>(job, pairs, job.across.size);
    run_pass<FilterColumns>(job, columns, job.up.size);
    run_pass<InverseRows>(job, pairs * job.mix_count, job.across.size);
    if (job.sheet.wraps)
        launch(repeat_edges, std::size_t{std::max(width, height) + 3} * job.mix_count, job);
}

}  // namespace throng::on_gpu
