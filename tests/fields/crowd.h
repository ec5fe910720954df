#pragma once

// Agents for the tests of fields, and what they read.

#include <random>
#include <vector>

#include "fields/read_probe.h"
#include "throng/core/buffer.h"
#include "throng/fields/field_set.h"

namespace throng {

inline World flat_world(double width, double height, bool wraps) {
    Scenery scenery;
    scenery.dimensions = 2;
    scenery.wraps = wraps;
    scenery.size = {width, height, 0};
    return World::of(scenery);
}

struct Crowd {
    std::array<std::vector<Word>, 2> position;
    std::vector<Word> amount;  ///< empty for 1 each

    /// Uniform over the whole world.
    static Crowd random(const World& world, Word count, unsigned seed, bool with_amounts = false) {
        std::mt19937 engine(seed);
        Crowd crowd;
        for (Word i = 0; i < count; ++i) {
            for (auto& axis : crowd.position) axis.push_back(engine() >> (world.wraps ? 0U : 1U));
            if (with_amounts)
                crowd.amount.push_back(bits_of(static_cast<float>(engine() % 2001) / 1000 - 1));
        }
        return crowd;
    }

    Word count() const { return static_cast<Word>(position[0].size()); }
    Place place(Word i) const { return {position[0][i], position[1][i], 0}; }
    void add(const Place& place) {
        for (int axis = 0; axis < 2; ++axis) position[axis].push_back(place[axis]);
    }
};

inline void spread_crowds(Device& device, FieldSet& set, std::size_t source,
                          const std::vector<Crowd>& crowds) {
    std::vector<Column> columns;
    const auto on_device = [&](const std::vector<Word>& words) {
        return columns.emplace_back(device, words).data();
    };
    std::vector<Deposit> deposits;
    deposits.reserve(crowds.size());
    for (const Crowd& crowd : crowds) {
        deposits.push_back({{on_device(crowd.position[0]), on_device(crowd.position[1])},
                            crowd.amount.empty() ? nullptr : on_device(crowd.amount),
                            crowd.count()});
    }
    set.spread(source, deposits);
    device.finish();
}

using Readings = std::array<std::vector<float>, ReadJob::result_count>;

/// The own value and the ghost are for the width of the field's first Gaussian.
inline Readings read_field(Device& device, const FieldSet& set, std::size_t field, const Crowd& now,
                           const Crowd& before) {
    std::vector<Column> columns;
    ReadJob job{now.count(), set.plan().lattice, set.view(field),
                static_cast<float>(set.plan().fields[field].gaussians[0].width)};
    job.drop = job.lattice.drop_of(job.width);
    for (int axis = 0; axis < 2; ++axis) {
        job.now[axis] = columns.emplace_back(device, now.position[axis]).data();
        job.before[axis] = columns.emplace_back(device, before.position[axis]).data();
    }
    for (Word*& result : job.results) result = columns.emplace_back(device, now.count()).data();
    probe_field(device, job);
    Readings readings;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        readings[i].resize(now.count());
        device.copy(readings[i].data(), job.results[i], now.count() * sizeof(float));
    }
    return readings;
}

/// Nodes −1 to cells + 1, row by row.
inline std::vector<float> nodes_of(Device& device, const FieldSet& set, std::size_t field) {
    const FieldView view = set.view(field);
    const std::size_t width = set.plan().lattice.cells[0] + 3;
    std::vector<float> nodes(width * (set.plan().lattice.cells[1] + 3));
    for (std::size_t y = 0; y * width < nodes.size(); ++y)
        device.copy(&nodes[y * width], view.values + y * view.stride, width * sizeof(float));
    return nodes;
}

inline float largest_of(Device& device, const FieldSet& set, std::size_t field) {
    float largest = 0;
    device.copy(&largest, set.view(field).largest, sizeof largest);
    return largest;
}

}  // namespace throng
