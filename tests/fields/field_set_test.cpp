#include <gtest/gtest.h>

#include <cmath>

#include "fields/crowd.h"

namespace throng {
namespace {

struct Exact {
    double value = 0;
    std::array<double, 2> slope{};
};

Exact sum_pairs(const World& world, const Crowd& crowd, const std::vector<Gaussian>& gaussians,
                const Place& at) {
    Exact sum;
    for (Word i = 0; i < crowd.count(); ++i) {
        const Point offset = world.offset(at, crowd.place(i));
        for (const Gaussian& gaussian : gaussians) {
            const double variance = gaussian.width * gaussian.width;
            const double value = (crowd.amount.empty() ? 1 : float_of(crowd.amount[i])) *
                                 gaussian.height * std::exp(-dot(offset, offset) / (2 * variance));
            sum.value += value;
            for (int axis = 0; axis < 2; ++axis) sum.slope[axis] += value * offset[axis] / variance;
        }
    }
    return sum;
}

/// Random places, and the four corners.
Crowd readers_in(const World& world, Word count) {
    Crowd readers = Crowd::random(world, count, 99);
    const Word last = world.wraps ? UINT32_MAX : INT32_MAX;
    for (const Word x : {0U, last})
        for (const Word y : {0U, last}) readers.add({x, y, 0});
    return readers;
}

void expect_pair_sums(const World& world, const std::vector<std::vector<Gaussian>>& fields) {
    Device device(resolved({2}));
    FieldPlan plan{Lattice::of(world, 3.0 / 5, fields.back()[0].width), 2};
    for (const std::size_t source : {0, 1})
        for (const auto& gaussians : fields) plan.fields.push_back({source, gaussians});
    FieldSet set(device, world, plan);
    const std::array crowds{readers_in(world, 150), Crowd::random(world, 150, 2, true)};
    for (const std::size_t source : {0, 1}) spread_crowds(device, set, source, {crowds[source]});
    set.convolve();

    const Crowd readers = readers_in(world, 400);
    for (std::size_t field = 0; field < plan.fields.size(); ++field) {
        const Readings read = read_field(device, set, field, readers, readers);
        std::array<double, 2> largest{};
        std::array<double, 2> error{};
        for (Word i = 0; i < readers.count(); ++i) {
            const Exact exact = sum_pairs(world, crowds[plan.fields[field].source],
                                          plan.fields[field].gaussians, readers.place(i));
            largest[0] = std::max(largest[0], std::abs(exact.value));
            largest[1] = std::max(largest[1], std::hypot(exact.slope[0], exact.slope[1]));
            error[0] = std::max(error[0], std::abs(read[ReadJob::value][i] - exact.value));
            error[1] = std::max(error[1], std::hypot(read[ReadJob::slope_x][i] - exact.slope[0],
                                                     read[ReadJob::slope_y][i] - exact.slope[1]));
        }
        EXPECT_LT(error[0], 0.05 * largest[0]) << "values of field " << field;
        EXPECT_LT(error[1], 0.05 * largest[1]) << "gradients of field " << field;
    }
}

TEST(FieldSet, MatchesPairSumsInAWrappedWorld) {
    expect_pair_sums(flat_world(100, 81, true), {{{1, 3}}, {{0.3, 9}, {-1, 3}}, {{2, 9}}});
}

TEST(FieldSet, MatchesPairSumsBetweenWalls) {
    expect_pair_sums(flat_world(70, 101, false), {{{1, 3}}, {{0.3, 9}, {-1, 3}}, {{2, 9}}});
    expect_pair_sums(flat_world(20, 9, false), {{{1, 3}}, {{1, 40}}});
}

TEST(Stencil, KnowsWhatALoneAgentAddsAndFeelsNoForceFromIt) {
    Device device(resolved({1}));
    for (const bool wraps : {true, false}) {
        for (const auto& [width, height, gaussian] :
             {std::array{40.0, 27.0, 3.0}, {16.0, 15.0, 9.0}, {30.0, 30.0, 0.7}, {1.0, 2.0, 1.5}}) {
            const World world = flat_world(width, height, wraps);
            FieldSet set(device, world,
                         {Lattice::of(world, 1, gaussian), 1, {{0, {{1, gaussian}}}}});
            const Crowd places = readers_in(world, 12);
            for (Word agent = 0; agent < places.count(); ++agent) {
                SCOPED_TRACE(testing::Message() << wraps << ' ' << width << ' ' << agent);
                Crowd lone;
                lone.add(places.place(agent));
                spread_crowds(device, set, 0, {lone});
                set.convolve();
                Crowd before;
                while (before.count() < places.count()) before.add(places.place(agent));
                const Readings read = read_field(device, set, 0, places, before);
                EXPECT_NEAR(read[ReadJob::own][agent], read[ReadJob::value][agent], 1e-6);
                EXPECT_LT(std::hypot(read[ReadJob::slope_x][agent], read[ReadJob::slope_y][agent]),
                          1e-6 * largest_of(device, set, 0));
                for (Word i = 0; i < places.count(); ++i) {
                    ASSERT_NEAR(read[ReadJob::ghost][i], read[ReadJob::value][i], 1e-6);
                    ASSERT_NEAR(read[ReadJob::ghost_x][i], read[ReadJob::slope_x][i], 1e-6);
                    ASSERT_NEAR(read[ReadJob::ghost_y][i], read[ReadJob::slope_y][i], 1e-6);
                }
            }
        }
    }
}

class MeteredDevice : public Device {
public:
    using Device::Device;

    void* allocate(std::size_t size) override {
        bytes += static_cast<double>(size);
        return Device::allocate(size);
    }

    double bytes = 0;
};

TEST(FieldMemory, StaysWithinTheEstimateAndDoesNotGrow) {
    for (const bool wraps : {true, false}) {
        for (const auto& [width, height] : {std::array{1, 1}, {3000, 2}, {2, 3000}, {500, 400}}) {
            MeteredDevice device(resolved({7}));
            const World world = flat_world(width, height, wraps);
            FieldSet set(device, world, {Lattice::of(world, 1, 2), 1, {{0, {{1, 1}, {1, 1.1}}}}});
            const double taken = device.bytes;
            const double estimate = FieldSet::bytes_for(world, 1, 2, 1, 1);
            EXPECT_LE(taken, estimate) << width << ' ' << height;
            EXPECT_GT(2 * taken, estimate) << width << ' ' << height;
            const std::vector<Word> places(1000 + Column::padding, 12345);
            const Deposit agents{{places.data(), places.data()}, nullptr, 1000};
            set.spread(0, {&agents, 1});
            set.convolve();
            EXPECT_EQ(device.bytes, taken);
        }
    }
}

}  // namespace
}  // namespace throng
