#include <gtest/gtest.h>

#include <limits>

#include "fields/crowd.h"
#include "throng/core/error.h"

namespace throng {
namespace {

using Sizes = std::array<Word, 2>;

TEST(Lattice, TakesTheNextSmoothSizeInAWrappedWorld) {
    EXPECT_EQ(Lattice::of(flat_world(2048, 2048, true), 2, 16).nodes, (Sizes{1024, 1024}));
    EXPECT_EQ(Lattice::of(flat_world(129, 131, true), 1, 16).nodes, (Sizes{128, 135}));
    EXPECT_EQ(Lattice::of(flat_world(7, 0.1, true), 1, 16).nodes, (Sizes{8, 1}));
}

TEST(Lattice, PadsWallsByTheReachOfTheWidestBellAndAtMostDoubles) {
    const Lattice lattice = Lattice::of(flat_world(101, 14, false), 1, 3);
    EXPECT_EQ(lattice.cells, (Sizes{101, 14}));
    EXPECT_EQ(lattice.nodes, (Sizes{120, 30}));
}

TEST(Lattice, AbsurdSizesAreEstimatedAndRefusedWithoutOverflow) {
    Device device(resolved({1}));
    for (const bool wraps : {true, false}) {
        const World world = flat_world(1e9, 1e9, wraps);
        for (const double cell : {1e4, 1.0, 1e-300, 0.0}) {
            const double widest = std::numeric_limits<double>::infinity();
            EXPECT_GT(FieldSet::bytes_for(world, cell, widest, 1, 1), 8e10) << cell;
            EXPECT_THROW(FieldSet(device, world, {Lattice::of(world, cell, widest), 1}),
                         InputError);
        }
    }
}

}  // namespace
}  // namespace throng
