#pragma once

#include <vector>

#include "throng/agents/setup/model.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/inputs.h"
#include "throng/space/obstacles.h"
#include "throng/space/sorted_points.h"

namespace throng {

struct State;

/// Brings agents of one species into the world, at the start or by an edit. It works on the host,
/// and throws InputError.
class Newcomers {
public:
    Newcomers(Device& host, const Settings& settings, const Model& model,
              const Obstacles& obstacles, std::size_t species, std::int64_t step);

    /// Replaces the start region and the start heading, in degrees, where they are given.
    void send(const std::optional<Region>& region, std::optional<double> heading);

    /// Adds `count` agents with ids from `first_id` on, uniformly over the start region. Bodies
    /// keep clear of those of `state`.
    void add_at_random(SortedPoints& agents, Word first_id, std::size_t count,
                       const State& state) const;

    /// Adds the rows of the species' start file.
    void add_from_file(SortedPoints& agents, const std::vector<StartRow>& rows) const;

    /// Fills a slot. A zero heading is replaced by a random one. `row` is of the start file.
    void put(SortedPoints& agents, std::size_t slot, Word id, const Place& place,
             const Point& heading, std::optional<bool> is_bold = {},
             std::optional<std::size_t> row = {}) const;

    /// The place of `point`. If that is not free, throws InputError saying where the point is.
    Place free_place(const Point& point) const;

    /// Moves each agent that an obstacle covers to a free place nearby.
    void clear_out(SortedPoints& agents) const;

private:
    Point random_heading(Word id) const;
    /// In the start region, and so far within it that a body is too.
    Place trial_place(Word id, Word trial) const;
    Place free_random_place(Word id) const;
    void add_bodies(SortedPoints& agents, Word first_id, std::size_t count,
                    const State& state) const;
    [[noreturn]] void refuse_region(const std::string& problem) const;

    const Workers& workers_;
    const Settings& settings_;
    const Model& model_;
    const Obstacles& obstacles_;
    const Species& species_;
    RandomKey random_key_;
    Point region_low_{};
    Point region_high_;
    bool has_own_region_ = true;
    Point start_heading_{};  ///< zero for none
};

/// Writes a heading of any non-zero length as a unit vector.
void set_heading(SortedPoints& agents, std::size_t slot, const Point& heading);

}  // namespace throng
