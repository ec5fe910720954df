#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace throng::studio {

struct Snapshot {
    std::int64_t step = 0;
    std::size_t edits_made = 0;
    std::string bytes;
};

/// The states that a seek can start from. The first is always kept, whatever its size.
class Snapshots {
public:
    static constexpr std::size_t max_count = 256;

    explicit Snapshots(std::size_t budget) : budget_(budget) {}

    /// Makes room by thinning, so that the gaps grow with their distance from the new one.
    void add(Snapshot snapshot);
    void drop_after(std::int64_t step);

    /// The last that is not past `step`. There must be one.
    const Snapshot& before(std::int64_t step) const;
    std::size_t bytes() const;

private:
    std::map<std::int64_t, Snapshot> by_step_;
    std::size_t budget_;
};

}  // namespace throng::studio
