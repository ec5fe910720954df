// Listing the few nearest that a sensor sees, from their keys.
//
// Included once for each SIMD target.
#if defined(THRONG_FEW_NEAREST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FEW_NEAREST_INL_H
#undef THRONG_FEW_NEAREST_INL_H
#else
#define THRONG_FEW_NEAREST_INL_H
#endif

#include "throng/agents/neighbors/least_keys-inl.h"

THRONG_LANES_BEGIN

/// Lists a sensor's k nearest. Sight is tested from the nearest on, and only until there are k.
template <int D>
class FewNearest {
public:
    THRONG_LANES FewNearest(Sensor<D>& sensor, Word k)
        : sensor_(sensor),
          k_(k),
          count_(0U),
          floor_(0U),
          limit_(sensor.limit),
          open_(sensor.active) {
        for (Words& slot : sensor.listed) slot = no_slot;
    }

    /// False, with the sensor's range as it was, if two distances are too alike to tell.
    THRONG_LANES bool list() {
        if (k_ == 1 ? !take<2>(1, nullptr) : !take<max_listed + 1>(k_, nullptr)) return false;
        while (any(open_))
            if (!take<max_listed + 1>(max_listed, &floor_)) return false;
        sensor_.listed_count = k_;
        sensor_.look_within(limit_);
        return true;
    }

private:
    /// The same as take() where nothing can be hidden, without a branch.
    THRONG_LANES bool take_all(const LeastKeys<D, max_listed + 1>& least, Words at_range) {
        const Words last = distance_of_key(least.key(k_ - 1));
        Mask is_unsure = least.has(k_ - 1) && equal(last, distance_of_key(least.key(k_)));
        std::array<Words, max_listed> slots;
        THRONG_UNROLLED
        for (Word i = 0; i < max_listed; ++i) {
            const Mask has = least.has(i) && below(i, k_);
            is_unsure = is_unsure || (has && equal(distance_of_key(least.key(i)), at_range));
            slots[i] = select(has, least.slot(i), Words(no_slot));
        }
        // The shortest network that sorts seven.
        exchange<7, 6>(slots, {{{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6}}});
        exchange<7, 5>(slots, {{{0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}}});
        exchange<7, 5>(slots, {{{2, 3}, {4, 5}, {1, 2}, {3, 4}, {5, 6}}});
        THRONG_UNROLLED
        for (Word i = 0; i < max_listed; ++i)
            store(reinterpret_cast<Word*>(&sensor_.listed[i]), slots[i]);
        limit_ = select(least.has(k_ - 1), bound_of_key(last), limit_);
        open_ = first_lanes(0);
        return !any(is_unsure);
    }

    /// Goes through the next `count` of the nearest.
    template <Word Held>
    THRONG_RARELY bool take(Word count, const Words* floor) {
        const LeastKeys<D, Held> least(sensor_, open_, count, floor);
        const Words at_range = distance_of_key(words_of(sensor_.limit));
        if constexpr (Held > max_listed) {
            const Floats farthest = min(bound_of_key(least.key(count - 1)), sensor_.limit);
            if (!floor && !(sensor_.may_be_hidden && any(open_ && sensor_.open_within < farthest)))
                return take_all(least, at_range);
        }
        for (Word i = 0; i < count; ++i) {
            open_ = open_ && least.has(i);
            if (!any(open_)) return true;
            const Words slot = only(open_, least.slot(i));
            const Floats bound = bound_of_key(least.key(i));
            Mask seen = open_;
            if (sensor_.may_be_hidden && any(open_ && sensor_.open_within < bound))
                seen = sensor_.noted(slot, open_).seen;
            Words carried = select(seen, slot, Words(no_slot));
            for (Word held = 0; held < k_; ++held) {
                const Words greater = max(sensor_.listed[held], carried);
                sensor_.listed[held] = min(sensor_.listed[held], carried);
                carried = greater;
            }
            count_ = tally(count_, seen);

            const Mask is_full = open_ && equal(count_, k_);
            const Words distance = distance_of_key(least.key(i));
            const Mask is_cut = i + 1 == count ? open_ : is_full;
            if (any((open_ && equal(distance, at_range)) ||
                    (is_cut && equal(distance, distance_of_key(least.key(i + 1))))))
                return false;
            limit_ = select(is_full, bound, limit_);
            floor_ = distance + (key_index + 1);
            open_ = unless(open_, is_full);
        }
        return true;
    }

    Sensor<D>& sensor_;
    Word k_;
    Words count_;
    Words floor_;
    Floats limit_;
    Mask open_;
};

THRONG_LANES_END

#endif
