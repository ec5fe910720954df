// The values at the nodes, where a field is exact but for rounding.

#include <gtest/gtest.h>

#include <cmath>

#include "fields/crowd.h"

namespace throng {
namespace {

/// What the agents add to nodes −1 to cells + 1 along an axis, straight from the definition.
std::vector<double> plain_profile(const World& world, const Lattice& lattice, int axis, Word place,
                                  double width) {
    const double cells = lattice.cells[axis];
    const double at = std::floor(place * (world.wraps ? 0x1p-32 : 0x1p-31) * cells * 4096) / 4096;
    const auto gaussian = [&](double nodes) {
        const double away = world.wraps ? std::remainder(nodes, cells) : nodes;
        return std::exp(-0.5 * std::pow(away * lattice.spacing[axis] / width, 2));
    };
    const double below = std::floor(at);
    std::vector<double> profile(lattice.cells[axis] + 3);
    for (int i = 0; i < std::ssize(profile); ++i)
        profile[i] = std::lerp(gaussian(i - 1 - below), gaussian(i - 2 - below), at - below);
    return profile;
}

std::vector<double> plain_nodes(const World& world, const Lattice& lattice, const Crowd& crowd,
                                const std::vector<Gaussian>& gaussians) {
    std::vector<double> nodes(std::size_t{lattice.cells[0] + 3} * (lattice.cells[1] + 3));
    for (Word i = 0; i < crowd.count(); ++i) {
        const double amount = crowd.amount.empty() ? 1 : float_of(crowd.amount[i]);
        for (const Gaussian& gaussian : gaussians) {
            const auto across =
                plain_profile(world, lattice, 0, crowd.position[0][i], gaussian.width);
            auto node = nodes.begin();
            for (const double up :
                 plain_profile(world, lattice, 1, crowd.position[1][i], gaussian.width))
                for (const double factor : across)
                    *node++ += amount * gaussian.height * up * factor;
        }
    }
    return nodes;
}

void expect_plain_nodes(Device& device, const World& world) {
    const FieldPlan plan{Lattice::of(world, 1, 11),
                         3,
                         {{2, {{1, 0.6}}},
                          {0, {{0.5, 11}, {-1, 2.5}}},
                          {2, {{-3, 11}}},
                          {0, {{1, 2.5}}},
                          {2, {{1, 3}, {2, 0.6}, {1, 3}}}}};
    FieldSet set(device, world, plan);
    const std::array crowds{Crowd::random(world, 9, 1), Crowd(), Crowd::random(world, 9, 2, true)};
    // The first round must leave no trace.
    for (const std::size_t turn : {2, 0}) {
        for (const std::size_t source : {0, 2})
            spread_crowds(device, set, source, {crowds[source ^ turn]});
        set.convolve();
    }
    for (std::size_t field = 0; field < plan.fields.size(); ++field) {
        const auto& [source, gaussians] = plan.fields[field];
        const std::vector<double> expected =
            plain_nodes(world, plan.lattice, crowds[source], gaussians);
        const std::vector<float> found = nodes_of(device, set, field);
        double error = 0;
        float largest = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
            ASSERT_TRUE(std::isfinite(found[i]));
            error = std::max(error, std::abs(found[i] - expected[i]));
            largest = std::max(largest, std::abs(found[i]));
        }
        EXPECT_LT(error, 2e-6 * std::max(largest, 3.0F)) << "field " << field;
        EXPECT_EQ(largest_of(device, set, field), largest) << "field " << field;
    }
}

TEST(Nodes, MatchTheDefinitionOnLatticesOfEveryShapeAndTarget) {
    for (const std::string& target : simd_targets()) {
        Device device(resolved({3, target}));
        for (const bool wraps : {true, false}) {
            for (const auto& [width, height] : {std::array{1, 1},
                                                {1, 2},
                                                {2, 1},
                                                {3, 5},
                                                {4, 4},
                                                {6, 15},
                                                {13, 29},
                                                {30, 14},
                                                {32, 32},
                                                {45, 27},
                                                {75, 64},
                                                {400, 3},
                                                {2, 375},
                                                {160, 135}}) {
                SCOPED_TRACE(testing::Message()
                             << target << (wraps ? " wrap " : " walls ") << width << ' ' << height);
                expect_plain_nodes(device, flat_world(width, height, wraps));
            }
        }
    }
}

TEST(Nodes, AMillionAgentsOnOneNodeNeitherOverflowNorDisturbAnotherSource) {
    Device device(resolved({2}));
    const World world = flat_world(64, 64, true);
    const FieldPlan plan{
        Lattice::of(world, 1, 3), 3, {{0, {{1, 3}}}, {1, {{1, 3}}}, {2, {{-1, 3}}}, {0, {}}}};
    FieldSet set(device, world, plan);
    spread_crowds(device, set, 1, {Crowd::random(world, 10, 1)});
    set.convolve();
    const std::vector<float> alone = nodes_of(device, set, 1);

    const std::vector<Word> origin(1'000'000);
    spread_crowds(device, set, 0, {{{origin, origin}}});
    spread_crowds(device, set, 2, {{{origin, origin}}});
    spread_crowds(device, set, 2, {});
    set.convolve();
    EXPECT_NEAR(largest_of(device, set, 0), 1e6, 1);
    EXPECT_EQ(nodes_of(device, set, 1), alone);
    for (const std::size_t empty : {2, 3}) {
        EXPECT_EQ(largest_of(device, set, empty), 0);
        for (const float value : nodes_of(device, set, empty)) ASSERT_EQ(bits_of(value), 0);
    }
}

TEST(Nodes, ALayerHasACellAroundEachFromTheTopRowDown) {
    Device device(resolved({1}));
    for (const bool wraps : {true, false}) {
        const World world = flat_world(40, 20, wraps);
        FieldSet set(device, world, {Lattice::of(world, 2, 3), 1, {{0, {{5, 3}}}}});
        Crowd lone;
        lone.add(world.place({10, 15.0001, 0}));
        spread_crowds(device, set, 0, {lone});
        set.convolve();
        const Layer layer = set.layer(0);
        EXPECT_EQ(layer.low, (Point{-1, -1, 0}));
        EXPECT_EQ(layer.high, (Point{41, 21, 0}));
        ASSERT_EQ(layer.raster.width, 21);
        ASSERT_EQ(layer.raster.height, 11);
        ASSERT_EQ(layer.raster.values.size(), 21 * 11);
        for (const std::size_t row : {2, 3})
            EXPECT_NEAR(layer.raster.values[row * 21 + 5], 2.5 * (1 + std::exp(-2.0 / 9)), 1e-5);
    }
}

}  // namespace
}  // namespace throng
