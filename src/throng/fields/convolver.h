#pragma once

#include <vector>

#include "throng/core/buffer.h"
#include "throng/fields/convolve_kernel.h"
#include "throng/fields/field_set.h"

namespace throng {

/// Turns densities into fields. It owns the tables and the working memory for one plan.
class Convolver {
public:
    /// The first elements of each source's and each field's sheet, and a word for each field.
    struct Sheets {
        std::vector<const Word*> densities;
        std::vector<Word*> fields;
        Word* largest;
    };

    /// After how many nodes the densities repeat along each axis. Gaussians end at half of that.
    using Periods = std::array<Word, 2>;

    Convolver(Device& device, const FieldPlan& plan, const Sheets& sheets)
        : Convolver(device, plan, sheets, plan.lattice.nodes) {}
    Convolver(Device& device, const FieldPlan& plan, const Sheets& sheets, const Periods& periods);

    /// At least the memory for this many distinct widths.
    static double bytes_for(const Lattice& lattice, double widths);

    void run();

private:
    /// Keeps a copy in the device's memory.
    template <class T>
    const T* keep(const std::vector<T>& values);

    ConvolveJob shared_job(const Lattice& lattice);
    Blur blur_of(const Lattice& lattice, double width, const Periods& periods);

    Device* device_;
    std::vector<Buffer<char>> tables_;
    /// The sources take turns in these, which keeps them in the cache.
    std::vector<Column> strips_;
    Column scratch_;
    struct Source {
        ConvolveJob job;
        Word columns;
    };
    std::vector<Source> sources_;
    Word* largest_;
    std::size_t field_count_;
};

}  // namespace throng
