// The pairs of a batch of agents with their Voronoi neighbors: see voronoi.cpp.
//
// Included once for each SIMD target.
#if defined(THRONG_VORONOI_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_VORONOI_INL_H
#undef THRONG_VORONOI_INL_H
#else
#define THRONG_VORONOI_INL_H
#endif

#include "throng/agents/scripts/pairs-inl.h"

THRONG_LANES_BEGIN

/// The extremes of some points and the origin in eight directions. What lies well inside is no
/// corner of their hull, which spares most points the exact test.
class Octagon {
public:
    THRONG_LANES Octagon() {
        for (Vector<2>& corner : corners_) corner = zero_vector<2>();
        for (Floats& reach : reaches_) reach = 0.0F;
    }

    THRONG_LANES void include(const Vector<2>& point) {
        const std::array along{point[0], point[0] + point[1], point[1], point[1] - point[0]};
        THRONG_UNROLLED
        for (std::size_t i = 0; i < 8; ++i) {
            const Floats reach = i < 4 ? along[i] : -along[i - 4];
            corners_[i] = select(reaches_[i] < reach, point, corners_[i]);
            reaches_[i] = max(reaches_[i], reach);
        }
    }

    /// Turns each corner into the inward normal of the edge after it, and each reach into that
    /// edge's level, with a margin for rounding.
    THRONG_LANES void close() {
        const Floats margin = (reaches_[0] + reaches_[2] + reaches_[4] + reaches_[6]) * 1e-5F;
        const Vector<2> first = corners_[0];
        for (std::size_t i = 0; i < 8; ++i) {
            const Vector<2> edge = (i == 7 ? first : corners_[i + 1]) - corners_[i];
            const Vector<2> normal{{-edge[1], edge[0]}};
            reaches_[i] = dot(normal, corners_[i]) + margin * (size_of(edge[0]) + size_of(edge[1]));
            corners_[i] = normal;
        }
    }

    THRONG_LANES Mask holds(const Vector<2>& point) const {
        Mask is_inside = dot(corners_[0], point) >= reaches_[0];
        THRONG_UNROLLED
        for (std::size_t i = 1; i < 8; ++i)
            is_inside = is_inside && dot(corners_[i], point) >= reaches_[i];
        return is_inside;
    }

private:
    std::array<Vector<2>, 8> corners_;
    std::array<Floats, 8> reaches_;
};

THRONG_LANES Vector<2> inverted(Mask seen, const Vector<2>& offset) {
    const Floats squared = dot(offset, offset);
    return offset * only(seen && squared > 0.0F, 1.0F / squared);
}

template <class Visit>
THRONG_LANES void for_each_seen(const Sensor<2>& sensor, const Visit& visit) {
    sensor.search(sensor.active, [&](Mask lanes, Word begin, Word end) THRONG_INLINE_LAMBDA {
        for (Word slot = begin; slot < end; ++slot)
            if (const Mask seen = sensor.noted(slot, lanes).seen; any(seen))
                visit(slot, seen, sensor.offset_to(slot));
    });
}

/// Each lane's shell, as slot × 16 + lane, in rising order.
THRONG_LANES void find_voronoi_shells(GrowingSearch<2>& search, Mask lanes, Word nearest,
                                      std::vector<std::uint64_t>& shells) {
    thread_local std::array<std::vector<Candidate>, lane_count> candidates;
    shells.clear();
    for (;; search.grow()) {
        const Sensor<2> sensor = search.sensor(lanes, nearest);
        for (std::vector<Candidate>& list : candidates) list.clear();
        Octagon octagon;
        Words in_range = 0U;
        for_each_seen(sensor, [&](Word, Mask seen, const Vector<2>& offset) THRONG_INLINE_LAMBDA {
            octagon.include(inverted(seen, offset));
            in_range = tally(in_range, seen);
        });
        octagon.close();
        for_each_seen(
            sensor, [&](Word slot, Mask seen, const Vector<2>& offset) THRONG_INLINE_LAMBDA {
                const Mask may_count = seen && (equal(dot(offset, offset), 0.0F) ||
                                                !octagon.holds(inverted(seen, offset)));
                if (!any(may_count)) return;
                const Spread x = spread(words_of(offset[0]));
                const Spread y = spread(words_of(offset[1]));
                for_each_lane(may_count, [&](Word lane) {
                    candidates[lane].push_back({{float_of(x[lane]), float_of(y[lane])}, slot});
                });
            });
        const Spread unseen = spread(Words(sensor.steering.sensed_count) -
                                     tally(in_range, !equal(sensor.own_slot, not_a_member)));
        // A lane that is done keeps its shell, so that it does not depend on the others in its
        // batch.
        Spread is_open{};
        const bool is_last = nearest > 0 || search.is_whole();
        const float range = search.range();
        for_each_lane(sensor.active, [&](Word lane) {
            if (!keep_voronoi_shell(candidates[lane], range) && !is_last && unseen[lane] > 0) {
                is_open[lane] = 1;
                return;
            }
            for (const Candidate& one : candidates[lane])
                shells.push_back(std::uint64_t{one.slot} * 16 + lane);
        });
        lanes = equal(load(is_open.data()), 1U);
        if (!any(lanes)) break;
    }
    std::sort(shells.begin(), shells.end());
}

template <class Take>
THRONG_LANES void list_shells(const Sensor<2>& sensor, const std::vector<std::uint64_t>& shells,
                              PairRows& pairs, const Take& take) {
    pairs.may_coincide = true;
    Word rows = 0;
    for (std::size_t next = 0; next < shells.size();) {
        const auto slot = static_cast<Word>(shells[next] / 16);
        Spread seen{};
        for (; next < shells.size() && shells[next] / 16 == slot; ++next)
            seen[shells[next] % 16] = 1;
        const Vector<2> offset = sensor.offset_to(slot);
        put_pair(pairs.registers, rows, equal(load(seen.data()), 1U), offset, dot(offset, offset));
        pairs.others[rows++] = slot;
        if (rows == register_rows || next == shells.size()) {
            take(rows);
            rows = 0;
        }
    }
}

THRONG_LANES_END

#endif
