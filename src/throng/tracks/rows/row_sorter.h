#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "throng/simulation/scenery.h"

namespace throng {

/// One individual at one moment.
struct TrackRow {
    double moment = 0;  ///< a frame's number, or a time
    Point position{};   ///< NaN for a gap
    std::array<float, 3> heading{};
    std::uint32_t individual = 0;
    std::uint64_t line = 0;  ///< for messages
};

/// Room outside of memory.
class Scratch {
public:
    virtual ~Scratch() = default;
    virtual void append(std::string_view bytes) = 0;
    virtual void read(std::uint64_t offset, std::size_t count, char* into) = 0;
};

/// Takes rows in any order and gives them by moment; those of one moment keep their order. With a
/// scratch it is a merge sort, whose memory stays near `batch_rows`.
class RowSorter {
public:
    explicit RowSorter(std::unique_ptr<Scratch> scratch, std::size_t batch_rows = 1U << 16U);

    void add(const TrackRow& row);

    /// Ends the adding, and goes to the first row.
    void rewind();
    /// Null at the end. Valid until pop().
    const TrackRow* peek() const;
    void pop();

private:
    /// Sorted rows in the scratch, from `begin` to `end`.
    struct Run {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
        std::uint64_t loaded = 0;  ///< where `rows` end
        std::vector<TrackRow> rows;
        std::size_t next = 0;  ///< in `rows`
    };

    void sort_batch();
    void spill();
    void queue(std::size_t run_index);

    std::unique_ptr<Scratch> scratch_;
    std::size_t batch_rows_;
    std::vector<TrackRow> batch_;
    double last_spilled_ = 0;
    std::vector<Run> runs_;
    std::vector<std::pair<double, std::size_t>> heap_;  ///< each run's next moment, and the run
};

}  // namespace throng
