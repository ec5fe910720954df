#include "throng/fields/convolve_kernel.h"

#include "throng/fields/dispatch.h"

#define THRONG_KERNEL_FILE "throng/fields/convolve_kernel.cpp"
#include "throng/core/lanes/each_target.h"
#include "throng/fields/fft-inl.h"
#include "throng/fields/transpose-inl.h"

THRONG_LANES_BEGIN
namespace {

// In a row pass, lane i holds rows 2i and 2i + 1 of a group. In the column pass it holds a column.
using Element = Complex<Floats>;
constexpr Word group_rows = 2 * lane_count;
constexpr std::size_t element_words = group_rows;
/// How many of the four from read_fours lie within one vector.
constexpr Word run_length = std::min<Word>(4, lane_count);

THRONG_LANES const Word* words_in(const Floats& lanes) {
    return reinterpret_cast<const Word*>(&lanes);
}

/// Lane i reads at `first + i × step`.
THRONG_LANES Four read_strided(const Word* first, std::size_t step) {
    return read_fours([=](Word lane) THRONG_INLINE_LAMBDA { return first + lane * step; });
}

THRONG_LANES Element* strip_of(const ConvolveJob& job, const Blur& blur, Word column) {
    return reinterpret_cast<Element*>(blur.strips) +
           std::size_t{column / lane_count} * job.strip_length;
}

THRONG_LANES void clear(Element* line, Word begin, Word end) {
    for (Word i = begin; i < end; ++i) line[i].re = line[i].im = 0.0F;
}

/// A row pass jumps from strip to strip, which the processor does not foresee.
THRONG_LANES void prefetch_group(const ConvolveJob& job, const Blur& blur, Word column, Word row) {
    column += 2 * lane_count;
    if (lane_count == 1 || column >= blur.columns) return;
    const Element* group = strip_of(job, blur, column) + row;
    for (Word y = 0; y < group_rows; ++y) __builtin_prefetch(group + y);
}

void load_rows(const ConvolveJob& job, Word row, Element* line) {
    const std::size_t stride = job.sheet.stride;
    const Word* rows = job.density + row * stride;
    const Word width = job.sheet.used[0];
    for (Word x = 0; x < width; x += 4) {
        const Four even = read_strided(rows + x, 2 * stride);
        for (Word i = 0; i < 4; ++i) line[x + i].re = even[i];
        const Four odd = read_strided(rows + stride + x, 2 * stride);
        for (Word i = 0; i < 4; ++i) line[x + i].im = odd[i];
    }
    clear(line, width, job.across.size + 1);
}

/// A real row's spectrum at −k is the conjugate of that at k, which tells the two rows apart. Both
/// come out doubled.
void split_spectra(const ConvolveJob& job, Word row, const Element* line) {
    const Blur blur = job.blurs[0];
    for (Word column = 0; column < blur.columns; column += lane_count) {
        const Spread places = spread(load(job.places + column) * Word{element_words});
        const Spread mirrors = spread(load(job.mirrors + column) * Word{element_words});
        prefetch_group(job, blur, column, row);
        Element* to = strip_of(job, blur, column) + row;
        for (Word pair = 0; pair < lane_count;
             pair += run_length, to += std::size_t{2} * run_length) {
            const Four re = read_fours(words_in(line->re) + pair, places);
            const Four mirror_re = read_fours(words_in(line->re) + pair, mirrors);
            for (std::size_t i = 0; i < run_length; ++i) {
                to[2 * i].re = re[i] + mirror_re[i];
                to[2 * i + 1].im = mirror_re[i] - re[i];
            }
            const Four im = read_fours(words_in(line->im) + pair, places);
            const Four mirror_im = read_fours(words_in(line->im) + pair, mirrors);
            for (std::size_t i = 0; i < run_length; ++i) {
                to[2 * i].im = im[i] - mirror_im[i];
                to[2 * i + 1].re = im[i] + mirror_im[i];
            }
        }
    }
}

void filter_columns(const ConvolveJob& job, Word column) {
    const Word size = job.up.size;
    Element* spectrum = strip_of(job, job.blurs[0], column);
    clear(spectrum, job.sheet.used[1], size);
    transform<Direction::forward>(job.up, spectrum);
    for (Word index = job.blur_count; index-- > 0;) {
        const Blur blur = job.blurs[index];
        if (column >= blur.columns) continue;
        const Floats across = floats_of(load(blur.across + column));
        Element* strip = strip_of(job, blur, column);
        for (Word y = 0; y < size; ++y) {
            const Floats factor = across * blur.up[y];
            strip[y].re = spectrum[y].re * factor;
            strip[y].im = spectrum[y].im * factor;
        }
        transform<Direction::inverse>(job.up, strip);
        clear(strip, size, job.strip_length);
    }
}

/// Undoes split_spectra. Where k and −k are one place, k is written last.
void join_spectra(const ConvolveJob& job, const Blur& blur, Word row, Element* line) {
    const Word columns = blur.columns;
    const Word* places = job.places;
    const Word* mirrors = job.mirrors;
    if (columns <= job.across.size / 2) clear(line, 0, job.across.size);
    for (Word column = 0; column < columns; column += run_length) {
        const Element* from = strip_of(job, blur, column) + row;
        const Word lane = column % lane_count;
        if (lane == 0) prefetch_group(job, blur, column, row);
        const Four even_re = read_strided(words_in(from[0].re) + lane, 2 * element_words);
        const Four odd_im = read_strided(words_in(from[1].im) + lane, 2 * element_words);
        for (Word i = 0; i < run_length; ++i) {
            line[mirrors[column + i]].re = even_re[i] + odd_im[i];
            line[places[column + i]].re = even_re[i] - odd_im[i];
        }
        const Four even_im = read_strided(words_in(from[0].im) + lane, 2 * element_words);
        const Four odd_re = read_strided(words_in(from[1].re) + lane, 2 * element_words);
        for (Word i = 0; i < run_length; ++i) {
            line[mirrors[column + i]].im = odd_re[i] - even_im[i];
            line[places[column + i]].im = odd_re[i] + even_im[i];
        }
    }
}

/// The bits of floats that are not negative are ordered like the floats.
void raise_to(Word& largest, Word bits) {
    Word seen = __atomic_load_n(&largest, __ATOMIC_RELAXED);
    while (seen < bits && !__atomic_compare_exchange_n(&largest, &seen, bits, true,
                                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

/// Writes the even or the odd rows of a group, and returns each one's largest magnitude.
template <Floats Element::* Part>
THRONG_LANES Floats mix_tile(const Mix& mix, const Element* lines, std::size_t length, Word width,
                             Word* to, std::size_t stride) {
    // Starting from zero also turns −0 into 0, so skipping a zero frequency leaves no trace.
    std::array<Floats, std::max<Word>(4, lane_count)> sums;
    for (Floats& sum : sums) sum = 0.0F;
    for (Word index = 0; index < mix.term_count; ++index) {
        const Element* line = lines + mix.terms[index].blur * length;
        const Floats height = mix.terms[index].height;
        THRONG_UNROLLED
        for (Word i = 0; i < lane_count; ++i) sums[i] = sums[i] + line[i].*Part * height;
    }
    Floats largest = 0.0F;
    THRONG_UNROLLED
    for (Word i = 0; i < lane_count; ++i)
        if (i < width) largest = max(largest, floats_of(words_of(sums[i]) & 0x7fffffffU));
    for (Word pair = 0; pair < lane_count; pair += run_length) {
        const Four rows = read_strided(words_in(sums[0]) + pair, lane_count);
        for (Word i = 0; i < run_length; ++i)
            store(to + (pair + i) * (2 * stride), words_of(rows[i]));
    }
    return largest;
}

void mix_rows(const ConvolveJob& job, const Mix mix, Word row, const Element* lines) {
    const Sheet sheet = job.sheet;
    const std::size_t length = line_length(job.across.size);
    const Word width = sheet.used[0];
    Word* rows = mix.values + row * sheet.stride;
    Floats even = 0.0F;
    Floats odd = 0.0F;
    for (Word x = 0; x < width; x += lane_count) {
        even = max(even, mix_tile<&Element::re>(mix, lines + x, length, width - x, rows + x,
                                                sheet.stride));
        odd = max(odd, mix_tile<&Element::im>(mix, lines + x, length, width - x,
                                              rows + sheet.stride + x, sheet.stride));
    }
    const Word height = std::min(group_rows, sheet.used[1] - row);
    const Floats largest =
        max(only(first_lanes((height + 1) / 2), even), only(first_lanes(height / 2), odd));
    raise_to(*mix.largest, greatest_signed(words_of(largest)));
    if (!sheet.wraps) return;
    for (Word y = 0; y < height; ++y, rows += sheet.stride) {
        rows[-1] = rows[width - 1];
        rows[width] = rows[0];
        rows[width + 1] = rows[1];
    }
}

void repeat_edge_rows(const Sheet& sheet, Word* values) {
    const auto copy_row = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
        const auto stride = static_cast<std::ptrdiff_t>(sheet.stride);
        std::copy_n(values + from * stride - 1, sheet.used[0] + 3, values + to * stride - 1);
    };
    const std::ptrdiff_t height = sheet.used[1];
    copy_row(height - 1, -1);
    copy_row(0, height);
    copy_row(1, height + 1);
}

void forward_rows(const ConvolveJob& job, Word row, Element* line) {
    load_rows(job, row, line);
    transform<Direction::forward>(job.across, line);
    split_spectra(job, row, line);
}

void inverse_rows(const ConvolveJob& job, Word row, Element* lines) {
    for (std::size_t index = 0; index < job.blur_count; ++index) {
        Element* line = lines + index * line_length(job.across.size);
        join_spectra(job, job.blurs[index], row, line);
        transform<Direction::inverse>(job.across, line);
    }
    for (Word index = 0; index < job.mix_count; ++index)
        mix_rows(job, job.mixes[index], row, lines);
}

void convolve_passes(const Workers& workers, const ConvolveJob& job) {
    const auto for_row_groups = [&](void (*pass)(const ConvolveJob&, Word, Element*)) {
        deal_out(workers, job.hands, (job.sheet.used[1] + group_rows - 1) / group_rows,
                 [&](Word group, std::size_t hand) {
                     pass(job, group * group_rows,
                          reinterpret_cast<Element*>(job.scratch + hand * job.words_a_hand));
                 });
    };
    for_row_groups(forward_rows);
    deal_out(workers, job.hands, (job.blurs[0].columns + lane_count - 1) / lane_count,
             [&](Word strip, std::size_t) { filter_columns(job, strip * lane_count); });
    for_row_groups(inverse_rows);
    if (!job.sheet.wraps) return;
    for (Word index = 0; index < job.mix_count; ++index)
        repeat_edge_rows(job.sheet, job.mixes[index].values);
}

}  // namespace
THRONG_LANES_END

#if HWY_ONCE
namespace throng {

HWY_EXPORT(convolve_passes);

void convolve_on_host(Device& device, const ConvolveJob& job) {
    for_target_of(device, HWY_DISPATCH_TABLE(convolve_passes))(device.workers(), job);
}

}  // namespace throng
#endif
