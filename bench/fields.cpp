#include "fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numbers>
#include <random>
#include <stdexcept>

#include "fftw_fields.h"
#include "race.h"
#include "throng/core/buffer.h"
#include "throng/core/error.h"
#include "throng/fields/field_set.h"

namespace throng::bench {
namespace {

constexpr double cell = 2;
constexpr std::size_t sides = 2;

Gaussian potential(double width, double sign = 1) {
    return {sign / (2 * std::numbers::pi * width), width};
}

/// Two armies, each on its half of a wrapped world, at about an agent a node.
struct Battle {
    explicit Battle(Word nodes) {
        Scenery scenery;
        scenery.dimensions = 2;
        scenery.wraps = true;
        scenery.size = {cell * nodes, cell * nodes, 0};
        world = World::of(scenery);
        plan = {Lattice::of(world, cell, 16), sides};
        std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same in every run
        for (Word side = 0; side < sides; ++side) {
            plan.fields.push_back({side, {{1, 3}}});
            plan.fields.push_back({side, {potential(16), potential(3, -1)}});
            plan.fields.push_back({side, {potential(16)}});
            std::vector<std::array<Word, 2>> places(std::size_t{nodes} * nodes * 500'000 >> 20U);
            for (auto& [x, y] : places) {
                x = (random() >> 1U) | (side << 31U);
                y = random();
            }
            // As in a run: in rows a few nodes tall, and along each row.
            const auto key = [&](const auto& place) {
                return std::pair(std::uint64_t{place[1]} * (nodes / 4) >> 32U, place[0]);
            };
            std::sort(places.begin(), places.end(),
                      [&](const auto& a, const auto& b) { return key(a) < key(b); });
            for (const auto& place : places)
                for (int axis = 0; axis < 2; ++axis) positions[side][axis].push_back(place[axis]);
        }
    }

    World world;
    FieldPlan plan;
    std::vector<FftwFields::Positions> positions{sides};
};

class Ours {
public:
    Ours(const Battle& battle, const ExecutionOptions& execution)
        : device_(open(resolved(execution))), fields_(*device_, battle.world, battle.plan) {
        for (const auto& side : battle.positions)
            for (const auto& axis : side) columns_.emplace_back(*device_, axis);
        spread();
    }

    void spread() {
        for (std::size_t side = 0; side < sides; ++side) {
            const Deposit army{{columns_[2 * side].data(), columns_[2 * side + 1].data()},
                               nullptr,
                               static_cast<Word>(columns_[2 * side].size())};
            fields_.spread(side, {&army, 1});
        }
        device_->finish();
    }

    void convolve() {
        fields_.convolve();
        device_->finish();
    }

    const FieldSet& fields() const { return fields_; }

private:
    static std::unique_ptr<Device> open(const ExecutionOptions& execution) {
        if (auto gpu = open_gpu(execution)) return gpu;
        return std::make_unique<Device>(execution);
    }

    std::unique_ptr<Device> device_;
    FieldSet fields_;
    std::vector<Column> columns_;
};

template <class Contender>
Runner runner(const std::string& name, const Battle& battle, Contender& contender,
              void (Contender::*work)()) {
    return {name, static_cast<double>(sides * battle.positions[0][0].size()),
            [&contender, work] { return [&contender, work] { (contender.*work)(); }; }};
}

Pairing race_grid(Word nodes, int steps) {
    const Battle battle(nodes);
    fmt::print("\n{0} x {0} nodes, {1} agents, 2 sources, 6 fields\n", nodes,
               sides * battle.positions[0][0].size());
    FftwFields fftw(battle.plan, battle.positions);
    Ours one(battle, {1});
    Ours two(battle, {2});
    fftw.convolve();
    one.convolve();
    const double difference = fftw.difference_from(one.fields());
    fmt::print("  The fields differ from FFTW's by {:.1e} of the largest value.\n", difference);
    if (!(difference < 1e-5)) throw std::runtime_error("FFTW computes something else");

    const auto times =
        race({runner("convolve: FFTW, 1 thread", battle, fftw, &FftwFields::convolve),
              runner("convolve: throng, 1 thread", battle, one, &Ours::convolve),
              runner("convolve: throng, 2 threads", battle, two, &Ours::convolve),
              runner("spread: throng, 1 thread", battle, one, &Ours::spread),
              runner("spread: throng, 2 threads", battle, two, &Ours::spread)},
             steps, 7);
    const bool has_targets = nodes == 1024;
    print_ratio("convolve, times FFTW's speed", times[0], times[1],
                has_targets ? "at least 1.5" : "");
    print_ratio("convolve, two threads, times one's speed", times[1], times[2],
                has_targets ? "at least 1.8" : "");
    return {times[0], times[1]};
}

void race_on_gpu() {
    const ExecutionOptions execution{.device = "cuda"};
    try {
        open_gpu(resolved(execution));
    } catch (const InputError& error) {
        fmt::print("\nNo GPU figures for fields: {}\n", error.what());
        return;
    }
    fmt::print("\n1024 x 1024 nodes on the GPU\n");
    const Battle battle(1024);
    Ours gpu(battle, execution);
    race({runner("convolve: throng, GPU", battle, gpu, &Ours::convolve),
          runner("spread: throng, GPU", battle, gpu, &Ours::spread)},
         200, 5);
    Ours host(battle, {});
    host.convolve();
    for (std::size_t field = 0; field < battle.plan.fields.size(); ++field)
        if (gpu.fields().layer(field).raster.values != host.fields().layer(field).raster.values)
            throw std::runtime_error("the GPU's fields differ");
}

}  // namespace

Pairing race_fftw() {
    return race_grid(1024, 10);
}

void race_fields() {
    race_fftw();
    race_grid(256, 100);
    race_grid(32, 1000);
    race_on_gpu();
}

}  // namespace throng::bench
