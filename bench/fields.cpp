#include "fields.h"

#include <fftw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <random>
#include <stdexcept>

#include "race.h"
#include "throng/core/buffer.h"
#include "throng/core/error.h"
#include "throng/fields/field_set.h"

namespace throng::bench {
namespace {

constexpr double cell = 2;
constexpr std::size_t sides = 2;

Bell potential(double width, double sign = 1) {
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
        std::mt19937 random(1);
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
    std::array<std::array<std::vector<Word>, 2>, sides> positions;
};

class Ours {
public:
    Ours(const Battle& battle, const Machine& machine)
        : device_(open(resolved(machine))), fields_(*device_, battle.world, battle.plan) {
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
    static std::unique_ptr<Device> open(const Machine& machine) {
        auto gpu = open_gpu(machine);
        return gpu ? std::move(gpu) : std::make_unique<Device>(machine);
    }

    std::unique_ptr<Device> device_;
    FieldSet fields_;
    std::vector<Column> columns_;
};

/// A forward transform for each source, and a product and an inverse transform for each field.
class Fftw {
public:
    explicit Fftw(const Battle& battle)
        : plan_(battle.plan),
          side_(plan_.lattice.nodes[0]),
          frequencies_(side_ * (side_ / 2 + 1)),
          spectrum_(floats(2 * frequencies_)),
          product_(floats(2 * frequencies_)) {
        for (std::size_t i = 0; i < sides; ++i) densities_.push_back(floats(side_ * side_));
        for (std::size_t i = 0; i < plan_.fields.size(); ++i) fields_.push_back(floats(side_ * side_));
        const int side = static_cast<int>(side_);
        forward_.reset(fftwf_plan_dft_r2c_2d(side, side, fields_[0].get(), complex(spectrum_), FFTW_MEASURE));
        inverse_.reset(fftwf_plan_dft_c2r_2d(side, side, complex(product_), fields_[0].get(), FFTW_MEASURE));
        // Both sides have the same kernels.
        for (std::size_t i = 0; i < plan_.fields.size() / sides; ++i) add_kernel(plan_.fields[i].bells);
        for (std::size_t i = 0; i < sides; ++i) spread(battle.positions[i], densities_[i].get());
    }

    void convolve() {
        for (std::size_t source = 0; source < sides; ++source) {
            fftwf_execute_dft_r2c(forward_.get(), densities_[source].get(), complex(spectrum_));
            for (std::size_t i = 0; i < kernels_.size(); ++i) {
                const float* kernel = kernels_[i].data();
                const float* from = spectrum_.get();
                float* to = product_.get();
                for (std::size_t k = 0; k < frequencies_; ++k) {
                    to[2 * k] = from[2 * k] * kernel[k];
                    to[2 * k + 1] = from[2 * k + 1] * kernel[k];
                }
                fftwf_execute_dft_c2r(inverse_.get(), complex(product_),
                                      fields_[source * kernels_.size() + i].get());
            }
        }
    }

    /// The worst difference, as a share of its field's largest value.
    double difference_from(const FieldSet& ours) const {
        double worst = 0;
        for (std::size_t field = 0; field < fields_.size(); ++field) {
            const Raster raster = ours.layer(field).raster;
            double largest = 0;
            double difference = 0;
            for (std::size_t i = 0; i < side_ * side_; ++i) {
                const double value = fields_[field].get()[i];
                const float other = raster.values[(side_ - i / side_) * raster.width + i % side_];
                largest = std::max(largest, std::abs(value));
                difference = std::max(difference, std::abs(value - other));
            }
            worst = std::max(worst, difference / largest);
        }
        return worst;
    }

private:
    using Array = std::unique_ptr<float, void (*)(void*)>;
    using Plan = std::unique_ptr<fftwf_plan_s, void (*)(fftwf_plan)>;

    static Array floats(std::size_t count) {
        Array array(fftwf_alloc_real(count), fftwf_free);
        std::fill_n(array.get(), count, 0.0F);
        return array;
    }
    static fftwf_complex* complex(const Array& array) {
        return reinterpret_cast<fftwf_complex*>(array.get());
    }

    void add_kernel(const std::vector<Bell>& bells) {
        float* kernel = fields_[0].get();
        const auto away = [&](std::size_t i) { return cell * static_cast<double>(std::min(i, side_ - i)); };
        for (std::size_t i = 0; i < side_ * side_; ++i) {
            const double r = std::hypot(away(i % side_), away(i / side_));
            double sum = 0;
            for (const Bell& bell : bells)
                sum += bell.height * std::exp(-r * r / (2 * bell.width * bell.width));
            kernel[i] = static_cast<float>(sum);
        }
        fftwf_execute_dft_r2c(forward_.get(), kernel, complex(spectrum_));
        std::vector<float>& real = kernels_.emplace_back(frequencies_);
        for (std::size_t k = 0; k < frequencies_; ++k)
            real[k] = spectrum_.get()[2 * k] / static_cast<float>(side_ * side_);
    }

    void spread(const std::array<std::vector<Word>, 2>& position, float* density) const {
        constexpr Word steps = 1U << Lattice::fraction_bits;
        for (std::size_t i = 0; i < position[0].size(); ++i) {
            const std::size_t x = position[0][i] * side_ * steps >> 32U;
            const std::size_t y = position[1][i] * side_ * steps >> 32U;
            for (const std::size_t up : {0, 1}) {
                for (const std::size_t right : {0, 1}) {
                    const std::size_t weight = (right == 1 ? x % steps : steps - x % steps) *
                                               (up == 1 ? y % steps : steps - y % steps);
                    density[(y / steps + up) % side_ * side_ + (x / steps + right) % side_] +=
                        static_cast<float>(weight) / (steps * steps);
                }
            }
        }
    }

    FieldPlan plan_;
    std::size_t side_;
    std::size_t frequencies_;
    Array spectrum_;
    Array product_;
    std::vector<Array> densities_;
    std::vector<Array> fields_;
    std::vector<std::vector<float>> kernels_;
    Plan forward_{nullptr, fftwf_destroy_plan};
    Plan inverse_{nullptr, fftwf_destroy_plan};
};

template <class Contender>
Runner runner(const std::string& name, const Battle& battle, Contender& contender,
              void (Contender::*work)()) {
    return {name, static_cast<double>(sides * battle.positions[0][0].size()),
            [&contender, work] { return [&contender, work] { (contender.*work)(); }; }};
}

void race_grid(Word nodes, int steps) {
    const Battle battle(nodes);
    fmt::print("\n{0} x {0} nodes, {1} agents, 2 sources, 6 fields\n", nodes,
               sides * battle.positions[0][0].size());
    Fftw fftw(battle);
    Ours one(battle, {1});
    Ours two(battle, {2});
    fftw.convolve();
    one.convolve();
    const double difference = fftw.difference_from(one.fields());
    fmt::print("  The fields differ from FFTW's by {:.1e} of the largest value.\n", difference);
    if (!(difference < 1e-5)) throw std::runtime_error("FFTW computes something else");

    const auto times = race({runner("convolve: FFTW, 1 thread", battle, fftw, &Fftw::convolve),
                             runner("convolve: throng, 1 thread", battle, one, &Ours::convolve),
                             runner("convolve: throng, 2 threads", battle, two, &Ours::convolve),
                             runner("spread: throng, 1 thread", battle, one, &Ours::spread),
                             runner("spread: throng, 2 threads", battle, two, &Ours::spread)},
                            steps, 7);
    const bool has_targets = nodes == 1024;
    print_ratio("convolve, times FFTW's speed", times[0], times[1], has_targets ? "at least 1.5" : "");
    print_ratio("convolve, two threads, times one's speed", times[1], times[2],
                has_targets ? "at least 1.8" : "");
}

void race_on_gpu() {
    const Machine machine{.device = "cuda"};
    try {
        open_gpu(resolved(machine));
    } catch (const InputError& error) {
        fmt::print("\nNo GPU figures for fields: {}\n", error.what());
        return;
    }
    fmt::print("\n1024 x 1024 nodes on the GPU\n");
    const Battle battle(1024);
    Ours gpu(battle, machine);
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

void race_fields() {
    race_grid(1024, 10);
    race_grid(256, 100);
    race_grid(32, 1000);
    race_on_gpu();
}

}  // namespace throng::bench
