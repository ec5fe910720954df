#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/frame.h"

namespace throng::bench {

/// The baseline: the `school` rule with all neighbors in a wrapped 2-D world, as a careful
/// programmer writes it without SIMD or threads. Fish are sorted by cell every step, and each reads
/// the nine cells around its own.
class PlainSchool {
public:
    struct Fish {
        float x;
        float y;
        float heading_x;
        float heading_y;
        std::uint32_t id;
    };

    /// Takes over the species "fish" of a frame.
    PlainSchool(const Settings& settings, const Frame& frame);

    void step();
    const std::vector<Fish>& fish() const { return fish_; }

private:
    int cell_of(const Fish& fish) const;
    void sort();
    void add_cell(std::size_t self, int column, int row, float& wish_x, float& wish_y,
                  int& count) const;

    float width_;
    float height_;
    float range_;
    float repulsive_;
    float parallel_;
    float speed_;
    float latency_;
    int columns_;
    int rows_;
    std::minstd_rand random_;
    std::uniform_real_distribution<float> turn_;
    std::vector<Fish> fish_;
    std::vector<Fish> sorted_;
    std::vector<std::uint32_t> starts_;
};

}  // namespace throng::bench
