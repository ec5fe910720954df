#include "plain_school.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace throng::bench {
namespace {

float setting(const Settings& settings, const std::string& key) {
    return static_cast<float>(settings.get("species.fish." + key).number());
}

float wrapped(float x, float size) {
    if (x < 0) x += size;
    return x >= size ? x - size : x;
}

/// −1, 0 or 1: which copy of the world a cell beside the grid belongs to.
int lap(int index, int count) {
    return static_cast<int>(index >= count) - static_cast<int>(index < 0);
}

}  // namespace

PlainSchool::PlainSchool(const Settings& settings, const Frame& frame)
    : width_(static_cast<float>(frame.scenery.size[0])),
      height_(static_cast<float>(frame.scenery.size[1])),
      range_(setting(settings, "school.sensory_range")),
      repulsive_(setting(settings, "school.dist_repulsive")),
      parallel_(setting(settings, "school.dist_parallel")),
      speed_(setting(settings, "speed")),
      latency_(setting(settings, "latency")),
      columns_(static_cast<int>(width_ / range_)),
      rows_(static_cast<int>(height_ / range_)),
      random_(settings.get("seed").whole()),
      turn_(-setting(settings, "randomness") * std::numbers::pi_v<float>,
            setting(settings, "randomness") * std::numbers::pi_v<float>) {
    const SpeciesFrame& species = frame.species.front();
    for (std::size_t i = 0; i < species.ids.size(); ++i) {
        fish_.push_back({static_cast<float>(species.positions[2 * i]),
                         static_cast<float>(species.positions[2 * i + 1]), species.headings[2 * i],
                         species.headings[2 * i + 1], species.ids[i]});
    }
    sorted_ = fish_;
}

int PlainSchool::cell_of(const Fish& fish) const {
    const int column =
        std::min(static_cast<int>(fish.x * (static_cast<float>(columns_) / width_)), columns_ - 1);
    const int row =
        std::min(static_cast<int>(fish.y * (static_cast<float>(rows_) / height_)), rows_ - 1);
    return row * columns_ + column;
}

void PlainSchool::sort() {
    starts_.assign(columns_ * rows_ + 2, 0);
    for (const Fish& fish : fish_) ++starts_[cell_of(fish) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Fish& fish : fish_) sorted_[starts_[cell_of(fish) + 1]++] = fish;
}

inline void PlainSchool::add_cell(std::size_t self, int column, int row, float& wish_x,
                                  float& wish_y, int& count) const {
    const float x = sorted_[self].x - static_cast<float>(lap(column, columns_)) * width_;
    const float y = sorted_[self].y - static_cast<float>(lap(row, rows_)) * height_;
    const int cell =
        (row - lap(row, rows_) * rows_) * columns_ + column - lap(column, columns_) * columns_;
    for (std::size_t j = starts_[cell]; j < starts_[cell + 1]; ++j) {
        const float dx = sorted_[j].x - x;
        const float dy = sorted_[j].y - y;
        const float squared = dx * dx + dy * dy;
        if (squared >= range_ * range_ || squared == 0) continue;
        ++count;
        if (squared >= repulsive_ * repulsive_ && squared <= parallel_ * parallel_) {
            wish_x += sorted_[j].heading_x;
            wish_y += sorted_[j].heading_y;
        } else {
            const float pull =
                (squared < repulsive_ * repulsive_ ? -1.0F : 1.0F) / std::sqrt(squared);
            wish_x += dx * pull;
            wish_y += dy * pull;
        }
    }
}

void PlainSchool::step() {
    sort();
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
        Fish fish = sorted_[i];
        const int cell = cell_of(fish);
        float wish_x = 0;
        float wish_y = 0;
        int count = 0;
        for (int row = -1; row <= 1; ++row)
            for (int column = -1; column <= 1; ++column)
                add_cell(i, cell % columns_ + column, cell / columns_ + row, wish_x, wish_y, count);

        const float share = (1 - latency_) / static_cast<float>(std::max(count, 1));
        const float x = latency_ * fish.heading_x + share * wish_x;
        const float y = latency_ * fish.heading_y + share * wish_y;
        const float scale = 1 / std::sqrt(x * x + y * y);
        const float angle = turn_(random_);
        fish.heading_x = (x * std::cos(angle) - y * std::sin(angle)) * scale;
        fish.heading_y = (x * std::sin(angle) + y * std::cos(angle)) * scale;
        fish.x = wrapped(fish.x + speed_ * fish.heading_x, width_);
        fish.y = wrapped(fish.y + speed_ * fish.heading_y, height_);
        fish_[i] = fish;
    }
}

}  // namespace throng::bench
