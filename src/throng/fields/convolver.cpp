#include "throng/fields/convolver.h"

#include <algorithm>

#include "throng/fields/fft.h"

namespace throng {
namespace {

constexpr Word vector_words = Lattice::widest_vector;

/// The spare element keeps strips out of each other's cache sets.
Word strip_length(const Lattice& lattice) {
    return round_up(lattice.nodes[1], Sheet::row_group) + 1;
}

std::size_t strip_words(const Lattice& lattice, Word columns) {
    return std::size_t{2} * round_up(columns, vector_words) * strip_length(lattice);
}

std::size_t line_words(const Lattice& lattice) {
    return std::size_t{2} * vector_words * line_length(lattice.nodes[0]);
}

/// With less work than this for each, waking a thread costs more than it saves.
Word most_threads(const Lattice& lattice) {
    constexpr std::size_t nodes_a_thread = 8192;
    const std::size_t nodes = std::size_t{lattice.nodes[0]} * lattice.nodes[1];
    const std::size_t groups = lattice.nodes[1] / Sheet::row_group;
    return static_cast<Word>(
        std::clamp<std::size_t>(std::min(nodes / nodes_a_thread, groups), 1, 64));
}

/// The distinct widths of a source's fields, the narrowest first.
std::vector<double> widths_of(const FieldPlan& plan, std::size_t source) {
    std::vector<double> widths;
    for (const FieldPlan::Field& field : plan.fields)
        if (field.source == source)
            for (const Gaussian& gaussian : field.gaussians) widths.push_back(gaussian.width);
    std::sort(widths.begin(), widths.end());
    widths.erase(std::unique(widths.begin(), widths.end()), widths.end());
    return widths;
}

std::vector<Term> terms_of(const FieldPlan::Field& field, const std::vector<double>& widths) {
    std::vector<Term> terms;
    for (const Gaussian& gaussian : field.gaussians) {
        const auto blur = std::find(widths.begin(), widths.end(), gaussian.width) - widths.begin();
        terms.push_back({static_cast<Word>(blur), static_cast<float>(gaussian.height)});
    }
    return terms;
}

}  // namespace

template <class T>
const T* Convolver::keep(const std::vector<T>& values) {
    const std::size_t bytes = values.size() * sizeof(T);
    char* table = tables_.emplace_back(*device_, bytes).data();
    device_->copy(table, values.data(), bytes);
    return reinterpret_cast<const T*>(table);
}

ConvolveJob Convolver::shared_job(const Lattice& lattice) {
    const Word size = lattice.nodes[0];
    const Fft across(size);
    const Fft up(lattice.nodes[1]);
    std::vector<Word> places(round_up(size / 2 + 1, vector_words), size);
    std::vector<Word> mirrors = places;
    for (Word k = 0; k <= size / 2; ++k) {
        places[k] = across.place_of(k);
        mirrors[k] = across.place_of((size - k) % size);
    }
    return {.sheet = Sheet::of(lattice),
            .across = across.view(keep(across.twiddles<float>())),
            .up = up.view(keep(up.twiddles<float>())),
            .places = keep(places),
            .mirrors = keep(mirrors),
            .strip_length = strip_length(lattice)};
}

Blur Convolver::blur_of(const Lattice& lattice, double width, const Periods& periods) {
    const std::vector<double> along_x =
        gaussian_spectrum(lattice.nodes[0], width / lattice.spacing[0], periods[0]);
    std::vector<Word> across(round_up(lattice.nodes[0] / 2 + 1, vector_words));
    // Splitting a pair of rows doubles their spectra.
    for (std::size_t k = 0; k < along_x.size(); ++k)
        across[k] = bits_of(static_cast<float>(along_x[k] / 2));

    const Word size = lattice.nodes[1];
    const std::vector<double> along_y =
        gaussian_spectrum(size, width / lattice.spacing[1], periods[1]);
    const Fft fft(size);
    std::vector<float> up(size);
    for (Word k = 0; k < along_y.size(); ++k)
        up[fft.place_of(k)] = up[fft.place_of((size - k) % size)] = static_cast<float>(along_y[k]);
    return {static_cast<Word>(along_x.size()), keep(across), keep(up)};
}

Convolver::Convolver(Device& device, const FieldPlan& plan, const Sheets& sheets,
                     const Periods& periods)
    : device_(&device),
      scratch_(device),
      largest_(sheets.largest),
      field_count_(plan.fields.size()) {
    const Lattice& lattice = plan.lattice;
    std::vector<std::vector<Blur>> blurs(plan.source_count);
    for (std::size_t source = 0; source < plan.source_count; ++source) {
        std::vector<Blur>& own = blurs[source];
        for (const double width : widths_of(plan, source))
            own.push_back(blur_of(lattice, width, periods));
        // A wide Gaussian with a kink can need more frequencies than a narrow one.
        for (const Blur& blur : own) own[0].columns = std::max(own[0].columns, blur.columns);
        while (strips_.size() < own.size()) strips_.emplace_back(device);
        for (std::size_t i = 0; i < own.size(); ++i)
            strips_[i].resize(std::max(strips_[i].size(), strip_words(lattice, own[i].columns)));
    }

    ConvolveJob job = shared_job(lattice);
    if (device.is_host()) {
        job.hands = std::min<Word>(device.workers().threads(), most_threads(lattice));
        job.words_a_hand = strips_.size() * line_words(lattice);
    } else {
        const auto [shortest, longest] = std::minmax(lattice.nodes[0], lattice.nodes[1]);
        job.hands = std::min<Word>(shortest / 2 + 1, 512);
        job.words_a_hand = longest > longest_shared_line ? std::size_t{2} * longest : 0;
    }
    scratch_.resize(job.hands * job.words_a_hand);
    job.scratch = scratch_.data();

    for (std::size_t source = 0; source < plan.source_count; ++source) {
        std::vector<Blur>& own = blurs[source];
        if (own.empty()) continue;
        for (std::size_t i = 0; i < own.size(); ++i) own[i].strips = strips_[i].data();
        const std::vector<double> widths = widths_of(plan, source);
        std::vector<Mix> mixes;
        for (std::size_t field = 0; field < plan.fields.size(); ++field) {
            if (plan.fields[field].source != source || plan.fields[field].gaussians.empty())
                continue;
            const std::vector<Term> terms = terms_of(plan.fields[field], widths);
            mixes.push_back({keep(terms), static_cast<Word>(terms.size()), sheets.fields[field],
                             sheets.largest + field});
        }
        job.density = sheets.densities[source];
        job.blurs = keep(own);
        job.blur_count = static_cast<Word>(own.size());
        job.mixes = keep(mixes);
        job.mix_count = static_cast<Word>(mixes.size());
        sources_.push_back({job, own[0].columns});
    }
}

double Convolver::bytes_for(const Lattice& lattice, double widths) {
    const auto strips = static_cast<double>(strip_words(lattice, lattice.nodes[0] / 2 + 1));
    const auto lines = static_cast<double>(most_threads(lattice) * line_words(lattice));
    const double tables = 8.0 * (lattice.nodes[0] + lattice.nodes[1]) + 256;
    // A GPU's scratch is at most one more set of strips.
    return sizeof(Word) * (widths * (strips + lines + tables) + strips);
}

void Convolver::run() {
    device_->fill(largest_, field_count_, 0);
    for (const Source& source : sources_) {
#ifdef THRONG_CUDA
        if (!device_->is_host()) {
            on_gpu::convolve(source.job, source.columns);
            continue;
        }
#endif
        convolve_on_host(*device_, source.job);
    }
}

}  // namespace throng
