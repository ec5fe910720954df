// Turning short runs of memory into lanes. Loads and shuffles do this several times faster than
// gathers.
//
// Included once for each SIMD target.
#if defined(THRONG_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_TRANSPOSE_INL_H
#undef THRONG_TRANSPOSE_INL_H
#else
#define THRONG_TRANSPOSE_INL_H
#endif

#include "throng/core/lanes/lanes-inl.h"

THRONG_LANES_BEGIN

using Four = std::array<Floats, 4>;

#if defined(__CUDACC__) || HWY_TARGET == HWY_SCALAR

template <class Run>
THRONG_LANES Four read_fours(const Run& run) {
    const Word* from = run(0);
    return {floats_of(load(from)), floats_of(load(from + 1)), floats_of(load(from + 2)),
            floats_of(load(from + 3))};
}

#else

/// The runs of every fourth lane from `lane` on, side by side.
template <class Tag, class Run>
THRONG_LANES hn::Vec<Tag> join_runs(Tag tag, const Run& run, Word lane) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, run(lane));
    } else {
        const hn::Half<Tag> half;
        constexpr Word middle = hn::MaxLanes(Tag()) / 2;
        return hn::Combine(tag, join_runs(half, run, lane + middle), join_runs(half, run, lane));
    }
}

/// Element i holds, in each lane, the float at `run(lane)[i]`.
template <class Run>
THRONG_LANES Four read_fours(const Run& run) {
    const WordTag tag;
    const hn::Repartition<std::uint64_t, WordTag> wide;
    const auto a = join_runs(tag, run, 0);
    const auto b = join_runs(tag, run, 1);
    const auto ab_low = hn::BitCast(wide, hn::InterleaveLower(tag, a, b));
    const auto ab_high = hn::BitCast(wide, hn::InterleaveUpper(tag, a, b));
    const auto c = join_runs(tag, run, 2);
    const auto d = join_runs(tag, run, 3);
    const auto cd_low = hn::BitCast(wide, hn::InterleaveLower(tag, c, d));
    const auto cd_high = hn::BitCast(wide, hn::InterleaveUpper(tag, c, d));
    return {Floats(hn::BitCast(FloatTag(), hn::InterleaveLower(wide, ab_low, cd_low))),
            Floats(hn::BitCast(FloatTag(), hn::InterleaveUpper(wide, ab_low, cd_low))),
            Floats(hn::BitCast(FloatTag(), hn::InterleaveLower(wide, ab_high, cd_high))),
            Floats(hn::BitCast(FloatTag(), hn::InterleaveUpper(wide, ab_high, cd_high)))};
}

#endif

THRONG_LANES Four read_fours(const Word* from, const Spread& index) {
    return read_fours([&](Word lane) THRONG_INLINE_LAMBDA { return from + index[lane]; });
}

THRONG_LANES_END

#endif
