// What one batch of agents can sense of its neighbors.
//
// Included once for each SIMD target.
#if defined(THRONG_SENSOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SENSOR_INL_H
#undef THRONG_SENSOR_INL_H
#else
#define THRONG_SENSOR_INL_H
#endif

#include <cmath>

#include "throng/agents/step/steering.h"
#include "throng/core/lanes/random-inl.h"
#include "throng/fields/transpose-inl.h"
#include "throng/space/sight-inl.h"
#include "throng/space/window-inl.h"

THRONG_LANES_BEGIN

/// One other agent for each lane, as a rule meets it. Parts that a rule leaves unused cost nothing.
template <int D>
struct Neighbor {
    Mask counts;  ///< in other lanes, every value here is meaningless
    Floats distance_squared;
    Vector<D> heading;
    Words id;
    Words species;
    Words slot;
    Vector<D> offset;
    Vector<D> toward;  ///< the offset; a random unit vector where the distance is 0
    Floats toward_length;

    /// The lanes in which it counts and is nearer than `distance`.
    THRONG_LANES Mask is_within(Floats distance) const {
        return counts && distance_squared < distance * distance;
    }

    /// The unit vector toward the neighbor times `factor` in `lanes`, and zero in the others.
    THRONG_LANES Vector<D> direction(Mask lanes, Floats factor) const {
        return toward * only(lanes, factor / toward_length);
    }
};

/// An agent's place in the order that settles ties in distance.
struct Rank {
    Words species;
    Words id;
};

THRONG_LANES Mask operator<(const Rank& a, const Rank& b) {
    return below(a.species, b.species) || (equal(a.species, b.species) && below(a.id, b.id));
}

THRONG_LANES Rank select(Mask mask, const Rank& yes, const Rank& no) {
    return {select(mask, yes.species, no.species), select(mask, yes.id, no.id)};
}

struct Sighting {
    Mask seen;
    Floats distance_squared;
};

template <int D>
THRONG_RARELY Vector<D> direction_at_one_point(const RandomKey& random_key, Words id,
                                               const Rank& other) {
    const auto random = draw_lanes(random_key, Purpose::coincident_direction, id,
                                   other.id ^ (other.species << 26U));
    return random_direction<D>(random[0], random[1]);
}

#ifndef __CUDACC__  // see choosing.cpp
extern template Mask in_plain_sight<2>(const Surfaces&, bool, const Places<2>&, const Places<2>&,
                                       Mask);
extern template Mask in_plain_sight<3>(const Surfaces&, bool, const Places<3>&, const Places<3>&,
                                       Mask);
extern template Vector<2> direction_at_one_point<2>(const RandomKey&, Words, const Rank&);
extern template Vector<3> direction_at_one_point<3>(const RandomKey&, Words, const Rank&);
#endif

inline constexpr Word no_slot = 0xffffffff;

/// In each function, `slot` is one slot of the view for all lanes, or one for each.
template <int D>
struct Sensor {
    THRONG_LANES Sensor(const Steering& given, const Senses& senses, Batch batch)
        : steering(given),
          neighbor_view(given.neighbor_view),
          id(read(given.id, batch)),
          position(read_places<D>(given.position, batch)),
          noted_from(read_places<D>(neighbor_view.noted_from, batch)),
          noted_facing(read_vector<D>(neighbor_view.noted_facing, batch)),
          own_slot(not_a_member),
          limit(senses.range * senses.range),
          open_within(0.0F),
          tie_distance_squared(-1.0F),
          last_tied{0U, 0U},
          reach(neighbor_view.reach),
          all_round_squared(senses.all_round_range * senses.all_round_range) {
        if (neighbor_view.is_own_species) own_slot = batch.slots();
        if (neighbor_view.own_slot) own_slot = read(neighbor_view.own_slot, batch);
        active = unless(batch.active(), equal(own_slot, added_since));
        if (neighbor_view.obstacles_hide || neighbor_view.ground_hides) {
            const Floats open =
                open_range<D>(given.surfaces, neighbor_view.obstacles_hide, noted_from);
            open_within = open * open;
            may_be_hidden = any(active && open_within < limit);
        }
    }

    /// Sets `limit`, which must be within the rule's range, and searches no farther.
    THRONG_LANES void look_within(Floats squared) {
        limit = squared;
        const float farthest = std::sqrt(float_of(greatest_signed(only(active, words_of(limit)))));
        for (int axis = 0; axis < D; ++axis) {
            // The margin covers the rounding of a distance.
            const float counts = farthest * neighbor_view.counts_a_unit[axis] * 1.0001F + 1;
            reach.counts[axis] = std::min(static_cast<Word>(std::min(counts, 0x1p31F)),
                                          neighbor_view.reach.counts[axis]);
        }
    }

    THRONG_LANES bool sees_all_in_range() const {
        return neighbor_view.least_cosine <= -1 && !may_be_hidden;
    }

    /// Whether it senses all that it sees, where they are now.
    THRONG_LANES bool goes_by_sight() const {
        return neighbor_view.slot_now == nullptr && !has_ties;
    }

    /// Whether distance alone decides who is sensed.
    THRONG_LANES bool is_plain() const { return sees_all_in_range() && goes_by_sight(); }

    THRONG_LANES Search area() const {
        return {neighbor_view.noted, reach, neighbor_view.huddle, neighbor_view.count <= 12};
    }

    /// Calls `visit(lanes, begin, end)` with runs of slots that hold all that `lanes` can sense.
    template <class Visit>
    THRONG_LANES void search(Mask lanes, const Visit& visit) const {
        for_each_run<D>(area(), noted_from, lanes, visit);
    }

    /// The same with `visit(lanes, first, count)`, which is quicker: see for_each_window().
    template <class Visit>
    THRONG_LANES void search_windows(Mask lanes, const Visit& visit) const {
        for_each_window<D>(area(), noted_from, lanes, visit);
    }

    template <class Slot>
    THRONG_LANES Rank rank_of(Slot slot) const {
        return {neighbor_view.species ? read(neighbor_view.species, slot) : Words(0U),
                read(neighbor_view.id, slot)};
    }

    THRONG_LANES Floats sensed(Ref<Sensed> column, Words slot) const {
        const Words index = neighbor_view.global_index ? read(neighbor_view.global_index, slot)
                                                       : slot + neighbor_view.first_global_index;
        return floats_of(read(neighbor_view.sensed[column.index], index));
    }

    template <class Slot>
    THRONG_LANES Places<D> place_of(const Axes& columns, Slot slot) const {
        if constexpr (std::is_same_v<Slot, Words> && lane_count > 1) {
            if (neighbor_view.records) {
                const Four record = read_fours(neighbor_view.records, spread(slot << D));
                Places<D> place;
                for (int axis = 0; axis < D; ++axis) place[axis] = words_of(record[axis]);
                return place;
            }
        }
        return read_places<D>(columns, slot);
    }

    /// Which of `lanes` noted the agent at `slot`, dead since or not.
    template <class Slot>
    THRONG_LANES Sighting noted(Slot slot, Mask lanes) const {
        const Places<D> there = place_of(neighbor_view.noted.position, slot);
        const Vector<D> offset = offset_between<D>(steering.surfaces.world, noted_from, there);
        const Floats squared = dot(offset, offset);
        Mask seen = unless(lanes && squared < limit, equal(own_slot, slot));
        if (neighbor_view.least_cosine > -1) seen = seen && is_in_view(offset, squared);
        if (has_ties)
            seen = unless(seen, equal(squared, tie_distance_squared) && last_tied < rank_of(slot));
        return {may_be_hidden ? unhidden(there, squared, seen) : seen, squared};
    }

    THRONG_LANES Mask is_in_view(const Vector<D>& offset, Floats squared) const {
        // Both sides are squared and keep their signs, which spares a root.
        const Floats ahead = dot(noted_facing, offset);
        const float cosine = neighbor_view.least_cosine;
        return ahead * max(ahead, -ahead) >= squared * (cosine * std::abs(cosine)) ||
               squared < all_round_squared;
    }

    THRONG_LANES Mask unhidden(const Places<D>& there, Floats squared, Mask lanes) const {
        const Mask unsure = lanes && squared >= open_within;
        if (!any(unsure)) return lanes;
        return unless(lanes, unsure) ||
               in_plain_sight<D>(steering.surfaces, neighbor_view.obstacles_hide, noted_from, there,
                                 unsure);
    }

    /// Which of `lanes` have the agent at `slot` for a neighbor.
    template <class Slot>
    THRONG_LANES Mask senses(Slot slot, Mask lanes) const {
        const Mask seen = noted(slot, lanes).seen;
        return neighbor_view.slot_now
                   ? unless(seen, equal(read(neighbor_view.slot_now, slot), NeighborView::gone))
                   : seen;
    }

    template <class Slot>
    THRONG_LANES Vector<D> offset_to(Slot slot) const {
        return offset_between<D>(steering.surfaces.world, position,
                                 place_of(neighbor_view.position, slot));
    }

    /// The agent at `slot`, with no direction yet for lanes at the very same point.
    template <class Slot>
    THRONG_LANES Neighbor<D> glance_at(Slot slot, Mask counts, const Vector<D>& offset) const {
        const Floats squared = dot(offset, offset);
        const Rank rank = rank_of(slot);
        return {counts,  squared,      read_vector<D>(neighbor_view.heading, slot),
                rank.id, rank.species, slot,
                offset,  offset,       sqrt(squared)};
    }

    /// The same, in one read of a record where there are any.
    template <class Slot>
    THRONG_LANES Neighbor<D> glance_at(Slot slot, Mask counts) const {
        if constexpr (std::is_same_v<Slot, Words> && lane_count > 1) {
            if (const Word* records = neighbor_view.records) {
                const Spread at = spread(slot << D);
                const Four first = read_fours(records, at);
                const Four last = D == 2 ? first : read_fours(records + 4, at);
                Places<D> there;
                for (int axis = 0; axis < D; ++axis) there[axis] = words_of(first[axis]);
                Neighbor<D> neighbor = glance_at(
                    slot, counts, offset_between<D>(steering.surfaces.world, position, there));
                neighbor.heading = by_axis<D>(
                    [&](int axis) THRONG_INLINE_LAMBDA { return last[D == 2 ? 2 + axis : axis]; });
                return neighbor;
            }
        }
        return glance_at(slot, counts, offset_to(slot));
    }

    template <class Slot>
    THRONG_LANES Neighbor<D> meet(Slot slot, Mask counts) const {
        Neighbor<D> neighbor = glance_at(slot, counts);
        const Mask coincides = counts && equal(neighbor.distance_squared, 0.0F);
        if (any(coincides)) {
            const Vector<D> random =
                direction_at_one_point<D>(steering.random_key, id, rank_of(slot));
            neighbor.toward = select(coincides, random, neighbor.toward);
            neighbor.toward_length = select(coincides, Floats(1.0F), neighbor.toward_length);
        }
        return neighbor;
    }

    const Steering& steering;
    const NeighborView& neighbor_view;
    Words id;
    Places<D> position;
    Places<D> noted_from;
    Vector<D> noted_facing;
    Words own_slot;
    Floats limit;        ///< a neighbor's squared distance is below this
    Floats open_within;  ///< nothing blocks sight at a squared distance below this
    // With `nearest`, of those at the last distance that counts, only some may.
    Floats tie_distance_squared;
    Rank last_tied;
    /// With a small `nearest`, the neighbors' slots as well: rising, and then `no_slot`.
    std::array<Words, max_listed> listed;
    Mask active;
    Reach reach;
    float all_round_squared;
    Word listed_count = 0;     ///< 0 if there is no list
    bool is_narrowed = false;  ///< to the nearest
    bool may_be_hidden = false;
    bool has_ties = false;
};

THRONG_LANES_END

#endif
