#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "throng/simulation/frame.h"
#include "throng/space/world.h"

namespace throng {

/// The shots of one step, as threads note them in any order. See Frame::shots.
class ShotLog {
public:
    struct Party {
        Word species;
        Word id;
        Place place;
    };
    struct Entry {
        Party shooter;
        Party target;
        Shot::Outcome outcome;
    };

    void clear() { entries_.clear(); }

    void add(std::span<const Entry> entries) {
        const std::scoped_lock lock(mutex_);
        entries_.insert(entries_.end(), entries.begin(), entries.end());
    }

    std::vector<Entry> sorted() const {
        std::vector<Entry> all = entries_;
        const auto rank = [](const Entry& one) {
            return std::tuple(one.shooter.species, one.shooter.id, one.target.species,
                              one.target.id, one.outcome);
        };
        std::sort(all.begin(), all.end(),
                  [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
        return all;
    }

private:
    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace throng
