#pragma once

#include <array>

#include "throng/fields/convolver.h"
#include "throng/life/rules.h"

namespace throng::life {

/// Steps a board with the Gaussian neighborhood, by the FFT of the fields. It serves rules with one
/// size, edges and width. The device must outlive it.
class GaussianStepper {
public:
    GaussianStepper(Device& device, const Rules& rules);

    /// At least the memory that it takes.
    static double bytes_for(const Rules& rules);

    /// Writes all of `after`, which is another board of the same size.
    void step(const Rules& rules, const Board& before, Board& after);

    /// How one side of the board lies on a side of the transform, which always wraps.
    struct Axis {
        Word nodes;
        /// The nodes before the first cell and after the last, which repeat the other end. A
        /// wrapped side needs them if the transform cannot have its length.
        Word margin;
        double weight;  ///< the sum of a Gaussian of height 1 over all that a cell senses
    };

private:
    void spread_row(const Board& board, Word node_row);
    void judge_row(const Rules& rules, const Board& before, Board& after, Word y) const;

    Device* device_;
    std::array<Axis, 2> axes_;
    Lattice lattice_;
    Sheet sheet_;
    float per_weight_;
    Column density_;
    Column field_;
    Column largest_;
    Convolver convolver_;
};

}  // namespace throng::life
