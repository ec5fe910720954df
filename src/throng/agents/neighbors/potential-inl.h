// What the rules that read potentials share: by pairs, a sensor; on a grid, each agent's own share.
//
// Included once for each SIMD target.
#if defined(THRONG_POTENTIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_POTENTIAL_INL_H
#undef THRONG_POTENTIAL_INL_H
#else
#define THRONG_POTENTIAL_INL_H
#endif

#include "throng/agents/neighbors/neighbors-inl.h"
#include "throng/core/lanes/exponential-inl.h"
#include "throng/fields/stencil-inl.h"

THRONG_LANES_BEGIN

/// A sum over the neighbors of `terms(offset, slot)`, each times a Gaussian of height 1, and with
/// `HasInner` a narrower one too.
template <int D, std::size_t Count, bool HasInner, class Terms>
class GaussianSum {
public:
    using Sums = std::array<Floats, Count>;

    THRONG_LANES GaussianSum(const Steering& steering, const PairKernel& kernel, Batch batch,
                             const Terms& terms)
        : sensor_(steering, Senses{{}, kernel.reach}, batch),
          kernel_(kernel),
          terms_(terms),
          factor_(-0.5F * log2_of_e / (kernel.width * kernel.width)) {}

    /// Those who may be hidden are summed apart from the others. Both go in storage order.
    THRONG_LANES Sums total() const {
        Sums sums = sum_in_the_open();
        if (!sensor_.may_be_hidden) return sums;
        const Sums others = sum_those_in_sight();
        for (std::size_t i = 0; i < Count; ++i) sums[i] = sums[i] + others[i];
        return sums;
    }

private:
    /// An offset to oneself is zero anyway.
    static constexpr bool skips_self = Count != D;
    static constexpr Word together = lane_count == 1 ? 1 : 4;

    THRONG_LANES static Sums zeros() {
        Sums sums;
        for (Floats& sum : sums) sum = 0.0F;
        return sums;
    }

    /// Turns exponents of the outer Gaussian into the kernel's values.
    template <std::size_t Many>
    THRONG_LANES void evaluate(std::array<Floats, Many>& x) const {
        [[maybe_unused]] const std::array<Floats, Many> exponents = x;
        raise_two_to(x);
        if constexpr (HasInner) {
            const float least = factor_ * kernel_.inner_reach * kernel_.inner_reach;
            Floats greatest = exponents[0];
            THRONG_UNROLLED
            for (std::size_t i = 1; i < Many; ++i) greatest = max(greatest, exponents[i]);
            if (!any(greatest > least)) return;
            std::array<Floats, Many> inner;
            THRONG_UNROLLED
            for (std::size_t i = 0; i < Many; ++i)
                inner[i] = exponents[i] * kernel_.inner_steepness;
            raise_two_to(inner);
            THRONG_UNROLLED
            for (std::size_t i = 0; i < Many; ++i)
                x[i] = x[i] + only(exponents[i] > least, inner[i]) * kernel_.inner_height;
        }
    }

    template <class Slot>
    THRONG_LANES void add(Sums& sums, Floats share, const Vector<D>& offset, Slot slot) const {
        const Sums terms = terms_(offset, slot);
        THRONG_UNROLLED
        for (std::size_t i = 0; i < Count; ++i) sums[i] = sums[i] + terms[i] * share;
    }

    THRONG_LANES Sums sum_in_the_open() const {
        Sums sums = zeros();
        const Floats open =
            sensor_.may_be_hidden ? min(sensor_.limit, sensor_.open_within) : sensor_.limit;
        const Words own_slot = sensor_.own_slot;
        sensor_.search(sensor_.active, [&](Mask lanes, Word slot, Word end) THRONG_INLINE_LAMBDA {
            const Floats limit = only(lanes, open);
            for (; slot < end; slot += together) {
                std::array<Vector<D>, together> offsets;
                std::array<Floats, together> shares;
                std::array<Mask, together> counts;
                Mask any_counts = first_lanes(0);
                THRONG_UNROLLED
                for (Word i = 0; i < together; ++i) {
                    offsets[i] =
                        sensor_.offset_to(slot + i);  // those past the end lie in the padding
                    const Floats squared = dot(offsets[i], offsets[i]);
                    counts[i] = squared < limit;
                    any_counts = any_counts || counts[i];
                    shares[i] = squared * factor_;
                }
                if (!any(any_counts)) continue;
                evaluate(shares);
                if (end - slot < together || (skips_self && any(own_slot - slot < together))) {
                    THRONG_UNROLLED
                    for (Word i = 0; i < together; ++i)
                        counts[i] =
                            unless(counts[i] && below(i, end - slot), equal(own_slot, slot + i));
                }
                THRONG_UNROLLED
                for (Word i = 0; i < together; ++i)
                    add(sums, only(counts[i], shares[i]), offsets[i], std::min(slot + i, end - 1));
            }
        });
        return sums;
    }

    /// Each lane lists its own, so that a test of sight serves all lanes.
    THRONG_RARELY Sums sum_those_in_sight() const {
        constexpr Word capacity = 64;
        std::array<Word, std::size_t{capacity + 1} * lane_count> slots;
        Words lengths = 0U;
        Word rows = 0;
        Sums sums = zeros();
        const auto test_and_add = [&]() THRONG_INLINE_LAMBDA {
            for (Word row = 0; any(below(row, lengths)); ++row) {
                const Words slot =
                    only(below(row, lengths), load(&slots[std::size_t{row} * lane_count]));
                const Sighting sighting = sensor_.noted(slot, below(row, lengths));
                std::array<Floats, 1> share{sighting.distance_squared * factor_};
                evaluate(share);
                add(sums, only(sighting.seen, share[0]), sensor_.offset_to(slot), slot);
            }
            lengths = 0U;
            rows = 0;
        };
        sensor_.search(sensor_.active, [&](Mask lanes, Word slot, Word end) THRONG_INLINE_LAMBDA {
            for (; slot < end; ++slot) {
                const Vector<D> offset = sensor_.offset_to(slot);
                const Floats squared = dot(offset, offset);
                const Mask is_unsure =
                    lanes && squared < sensor_.limit && squared >= sensor_.open_within;
                if (!any(is_unsure)) continue;
                for (const Word at : spread(lengths * lane_count + counting_from(0)))
                    slots[at] = slot;
                lengths = tally(lengths, is_unsure);
                if (++rows == capacity) test_and_add();
            }
        });
        test_and_add();
        return sums;
    }

    Sensor<D> sensor_;
    const PairKernel& kernel_;
    const Terms& terms_;
    float factor_;
};

template <int D, std::size_t Count, bool HasInner = false, class Terms>
THRONG_LANES std::array<Floats, Count> sum_gaussians(const Steering& steering,
                                                     const PairKernel& kernel, Batch batch,
                                                     const Terms& terms) {
    return GaussianSum<D, Count, HasInner, Terms>(steering, kernel, batch, terms).total();
}

/// Where a batch lies on the grid, and what its agents themselves have added to the fields.
class GridReader {
public:
    THRONG_LANES GridReader(const Steering& steering, Batch batch)
        : at(stencil_at(steering.grid.lattice, read_places<2>(steering.position, batch))),
          steering_(steering),
          batch_(batch) {}

    /// For a potential of one Gaussian.
    THRONG_LANES Floats own_share(float width) const {
        if (!steering_.grid.include_own_species) return 0.0F;
        return is_stale() ? ghost(width).value : own_value(steering_.grid.drop, at);
    }

    /// Fresh fields have no slope from the agent that reads them.
    THRONG_LANES bool has_own_gradient() const {
        return steering_.grid.include_own_species && is_stale();
    }
    THRONG_LANES Vector<2> own_gradient(float width) const { return ghost(width).gradient; }

    /// With which it was spread.
    THRONG_LANES Vector<2> own_heading() const {
        if (!is_stale()) return read_vector<2>(steering_.heading, batch_);
        return only(was_spread(), read_vector<2>(steering_.grid.spread_facing, batch_));
    }

    Stencil at;

private:
    THRONG_LANES bool is_stale() const { return steering_.grid.spread_from[0] != nullptr; }
    THRONG_LANES Mask was_spread() const {
        return !equal(read(steering_.grid.spread_facing[0], batch_), added_since);
    }
    THRONG_LANES Ghost ghost(float width) const {
        const Lattice& lattice = steering_.grid.lattice;
        const Places<2> then = read_places<2>(steering_.grid.spread_from, batch_);
        const Ghost whole = ghost_at(lattice, width, at, stencil_at(lattice, then));
        return {only(was_spread(), whole.value), only(was_spread(), whole.gradient)};
    }

    const Steering& steering_;
    Batch batch_;
};

/// vector ÷ sqrt(size² + floor²): as if divided by `size`, but fading below the floor, and exactly
/// zero below a threshold. A grid's rounding errors grow with the crowd, so the threshold does, by
/// either method. `noise` bounds those errors, and is higher only around thousands at one spot.
template <int D>
THRONG_LANES Vector<D> softly_divided(const Steering& steering, const Vector<D>& vector,
                                      Floats size_squared, float floor, float noise = 0) {
    const float share = std::clamp(static_cast<float>(steering.sensed_count) / 800, 0.25F, 4.0F);
    const float threshold = std::max(floor * share, noise);
    const Floats above = max(size_squared - threshold * threshold, 0.0F);
    const Floats factor = above / (size_squared * sqrt(size_squared + floor * floor));
    return vector * only(above > 0.0F, factor);
}

THRONG_LANES_END

#endif
