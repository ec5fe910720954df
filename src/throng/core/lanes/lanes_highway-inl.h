// Lanes on Highway. Only operations whose every bit is fixed by IEEE 754 are offered: no fused
// multiply-add, no approximate reciprocal, no sum across lanes.
//
// Included once for each SIMD target.
#if defined(THRONG_LANES_HIGHWAY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_HIGHWAY_INL_H
#undef THRONG_LANES_HIGHWAY_INL_H
#else
#define THRONG_LANES_HIGHWAY_INL_H
#endif

#include <hwy/highway.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "throng/core/device.h"
#include "throng/core/portable.h"

#undef THRONG_LANES_BEGIN
#undef THRONG_LANES_END
#undef THRONG_LANES
#undef THRONG_RARELY
#undef THRONG_INLINE_LAMBDA
#undef THRONG_KERNEL
#undef THRONG_EXPORT_KERNEL

// GCC 15 drops whatever follows its target pragma in a macro, so the pragma must come last.
#define THRONG_LANES_BEGIN            \
    namespace throng::HWY_NAMESPACE { \
    HWY_BEFORE_NAMESPACE();
#define THRONG_LANES_END \
    }                    \
    HWY_AFTER_NAMESPACE();
// Forced inlining keeps vectors in registers. Scalars and checked builds only compile slower by it.
#if HWY_TARGET == HWY_SCALAR || defined(THRONG_SANITIZED)
#define THRONG_LANES inline
#else
#define THRONG_LANES HWY_INLINE
#endif
#define THRONG_RARELY HWY_NOINLINE
#define THRONG_UNROLLED _Pragma("GCC unroll 16")
#define THRONG_INLINE_LAMBDA __attribute__((always_inline)) HWY_ATTR

// The last pass over a source file sees every target's code, and so defines the entry point.
#if HWY_ONCE
#define THRONG_EXPORT_KERNEL(name, Job)                                       \
    namespace throng {                                                        \
    HWY_EXPORT(name##_range);                                                 \
    namespace on_gpu {                                                        \
    void launch_##name(const Job& job); /* NOLINT(*-linkage): in the twin */  \
    }                                                                         \
    void name(Device& device, const Job& job) {                               \
        if constexpr (THRONG_HAS_GPU_TWIN) {                                  \
            if (!device.is_host()) return on_gpu::launch_##name(job);         \
        }                                                                     \
        HWY_NAMESPACE::launch(device, job, HWY_DISPATCH_TABLE(name##_range)); \
    }                                                                         \
    }
#else
#define THRONG_EXPORT_KERNEL(name, Job)
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name takes none
#define THRONG_KERNEL(name, Job)                                         \
    namespace throng::HWY_NAMESPACE {                                    \
    namespace {                                                          \
    HWY_ATTR void name##_range(const Job& given, Word begin, Word end) { \
        const Job job = given; /* a copy that no store can alias */      \
        for (Word first = begin; first < end; first += lane_count) {     \
            const Batch batch{first, std::min(lane_count, end - first)}; \
            if (job.dimensions() == 2) {                                 \
                name<2>(job, batch);                                     \
            } else {                                                     \
                name<3>(job, batch);                                     \
            }                                                            \
        }                                                                \
    }                                                                    \
    }                                                                    \
    }                                                                    \
    THRONG_EXPORT_KERNEL(name, Job)
// NOLINTEND(bugprone-macro-parentheses)

// The build defines this for the source files that it also compiles for a GPU.
#ifndef THRONG_HAS_GPU_TWIN
#define THRONG_HAS_GPU_TWIN false
#endif

THRONG_LANES_BEGIN

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using WordTag = hn::ScalableTag<Word>;
using IntTag = hn::ScalableTag<std::int32_t>;

inline constexpr Word lane_count = hn::MaxLanes(WordTag());

/// Runs a kernel's code for the device's SIMD target over all of a job, on the device's threads.
template <class Job, class Table>
void launch(Device& device, const Job& job, const Table& by_target) {
    hwy::ChosenTarget chosen;
    chosen.Update(device.simd_target());
    const auto run = by_target[std::size(by_target) == 1 ? 0 : chosen.GetIndex()];
    // Below a few thousand agents, waking a thread costs more than it saves, unless they search.
    std::size_t grain = job.count() > 2048 ? 256 : 2048;
    if constexpr (requires { job.searches(); }) {
        if (job.searches() && job.count() >= 192 && job.count() <= 2048) grain = 64;
    }
    device.workers().for_ranges(job.count(), grain, [&](std::size_t begin, std::size_t end) {
        run(job, static_cast<Word>(begin), static_cast<Word>(end));
    });
}

struct Mask {
    Mask() = default;  // GCC would make an implicit one without the target's instructions
    THRONG_LANES Mask(hn::Mask<WordTag> mask) : raw(mask) {}
    hn::Mask<WordTag> raw;
};

struct Floats {
    Floats() = default;
    THRONG_LANES Floats(float value) : raw(hn::Set(FloatTag(), value)) {}
    THRONG_LANES explicit Floats(hn::Vec<FloatTag> vector) : raw(vector) {}
    hn::Vec<FloatTag> raw;
};

struct Words {
    Words() = default;
    THRONG_LANES Words(Word value) : raw(hn::Set(WordTag(), value)) {}
    THRONG_LANES explicit Words(hn::Vec<WordTag> vector) : raw(vector) {}
    hn::Vec<WordTag> raw;
};

// clang-format off
THRONG_LANES Mask word_mask(hn::Mask<FloatTag> mask) { return {hn::RebindMask(WordTag(), mask)}; }
THRONG_LANES auto float_mask(Mask mask) { return hn::RebindMask(FloatTag(), mask.raw); }
THRONG_LANES auto as_ints(Words words) { return hn::BitCast(IntTag(), words.raw); }

THRONG_LANES Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
THRONG_LANES Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
THRONG_LANES Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
THRONG_LANES Mask unless(Mask a, Mask b) { return {hn::AndNot(b.raw, a.raw)}; }
THRONG_LANES bool any(Mask a) { return !hn::AllFalse(WordTag(), a.raw); }
THRONG_LANES Word count_lanes(Mask a) { return static_cast<Word>(hn::CountTrue(WordTag(), a.raw)); }
THRONG_LANES Mask first_lanes(Word count) { return {hn::FirstN(WordTag(), count)}; }

THRONG_LANES Floats operator+(Floats a, Floats b) { return Floats(hn::Add(a.raw, b.raw)); }
THRONG_LANES Floats operator-(Floats a, Floats b) { return Floats(hn::Sub(a.raw, b.raw)); }
THRONG_LANES Floats operator*(Floats a, Floats b) { return Floats(hn::Mul(a.raw, b.raw)); }
THRONG_LANES Floats operator/(Floats a, Floats b) { return Floats(hn::Div(a.raw, b.raw)); }
THRONG_LANES Floats operator-(Floats a) { return Floats(hn::Neg(a.raw)); }
THRONG_LANES Floats sqrt(Floats a) { return Floats(hn::Sqrt(a.raw)); }
THRONG_LANES Floats min(Floats a, Floats b) { return Floats(hn::Min(a.raw, b.raw)); }
THRONG_LANES Floats max(Floats a, Floats b) { return Floats(hn::Max(a.raw, b.raw)); }
THRONG_LANES Mask operator<(Floats a, Floats b) { return word_mask(hn::Lt(a.raw, b.raw)); }
THRONG_LANES Mask operator<=(Floats a, Floats b) { return word_mask(hn::Le(a.raw, b.raw)); }
THRONG_LANES Mask operator>(Floats a, Floats b) { return b < a; }
THRONG_LANES Mask operator>=(Floats a, Floats b) { return b <= a; }
THRONG_LANES Mask equal(Floats a, Floats b) { return word_mask(hn::Eq(a.raw, b.raw)); }

THRONG_LANES Words operator+(Words a, Words b) { return Words(hn::Add(a.raw, b.raw)); }
THRONG_LANES Words operator-(Words a, Words b) { return Words(hn::Sub(a.raw, b.raw)); }
THRONG_LANES Words operator*(Words a, Words b) { return Words(hn::Mul(a.raw, b.raw)); }
THRONG_LANES Words operator&(Words a, Words b) { return Words(hn::And(a.raw, b.raw)); }
THRONG_LANES Words operator|(Words a, Words b) { return Words(hn::Or(a.raw, b.raw)); }
THRONG_LANES Words operator^(Words a, Words b) { return Words(hn::Xor(a.raw, b.raw)); }
THRONG_LANES Words operator<<(Words a, Word bits) { return Words(hn::ShiftLeftSame(a.raw, static_cast<int>(bits))); }
THRONG_LANES Words operator>>(Words a, Word bits) { return Words(hn::ShiftRightSame(a.raw, static_cast<int>(bits))); }
THRONG_LANES Words min(Words a, Words b) { return Words(hn::Min(a.raw, b.raw)); }
THRONG_LANES Words max(Words a, Words b) { return Words(hn::Max(a.raw, b.raw)); }
THRONG_LANES Mask operator<(Words a, Words b) { return {hn::Lt(a.raw, b.raw)}; }
THRONG_LANES Mask equal(Words a, Words b) { return {hn::Eq(a.raw, b.raw)}; }
/// a < b as signed numbers, which is the faster test where both are below 2³¹.
THRONG_LANES Mask below(Words a, Words b) { return {hn::RebindMask(WordTag(), hn::Lt(as_ints(a), as_ints(b)))}; }

THRONG_LANES Floats select(Mask mask, Floats yes, Floats no) { return Floats(hn::IfThenElse(float_mask(mask), yes.raw, no.raw)); }
THRONG_LANES Words select(Mask mask, Words yes, Words no) { return Words(hn::IfThenElse(mask.raw, yes.raw, no.raw)); }
/// `value` where the mask is set, and zero elsewhere.
THRONG_LANES Floats only(Mask mask, Floats value) { return Floats(hn::IfThenElseZero(float_mask(mask), value.raw)); }
THRONG_LANES Words only(Mask mask, Words value) { return Words(hn::IfThenElseZero(mask.raw, value.raw)); }
/// `count` plus one where the mask is set. With AVX-512, a masked addition is one instruction.
THRONG_LANES Words tally(Words count, Mask mask) { return HWY_TARGET == HWY_AVX3 ? select(mask, count + 1U, count) : count - Words(hn::VecFromMask(WordTag(), mask.raw)); }

THRONG_LANES Floats floats_of(Words bits) { return Floats(hn::BitCast(FloatTag(), bits.raw)); }
THRONG_LANES Words words_of(Floats value) { return Words(hn::BitCast(WordTag(), value.raw)); }
/// The value of each word, read as a signed number.
THRONG_LANES Floats to_floats(Words value) { return Floats(hn::ConvertTo(FloatTag(), as_ints(value))); }
/// Toward zero, as a signed number; the magnitude must be below 2³¹.
THRONG_LANES Words truncate(Floats value) { return Words(hn::BitCast(WordTag(), hn::ConvertTo(IntTag(), value.raw))); }

THRONG_LANES Words counting_from(Word first) { return Words(hn::Iota(WordTag(), 0)) + first; }
THRONG_LANES Words load(const Word* from) { return Words(hn::LoadU(WordTag(), from)); }
THRONG_LANES void store(Word* to, Words value) { hn::StoreU(value.raw, WordTag(), to); }

THRONG_LANES std::int32_t least_signed(Words value) { return hn::GetLane(hn::MinOfLanes(IntTag(), as_ints(value))); }
THRONG_LANES std::int32_t greatest_signed(Words value) { return hn::GetLane(hn::MaxOfLanes(IntTag(), as_ints(value))); }
// clang-format on

THRONG_LANES Words gather(const Word* from, Words index) {
#if HWY_TARGET == HWY_AVX2
    // The instruction for this is microcode on AMD's processors, and on Intel's since Downfall.
    std::array<std::int32_t, lane_count> at;
    hn::StoreU(as_ints(index), IntTag(), at.data());
    asm("" : "+m"(at));  // loading them is quicker than the extractions that a compiler prefers
    const auto one = [&](int lane) THRONG_INLINE_LAMBDA { return Words(from[at[lane]]).raw.raw; };
    const auto two = [&](int lane) THRONG_INLINE_LAMBDA {
        return _mm256_blend_epi32(one(lane), one(lane + 1), 0xaa);
    };
    return Words(hn::Vec<WordTag>{_mm256_blend_epi32(
        _mm256_blend_epi32(two(0), two(2), 0xcc), _mm256_blend_epi32(two(4), two(6), 0xcc), 0xf0)});
#else
    return Words(hn::GatherIndex(WordTag(), from, as_ints(index)));
#endif
}

struct WideProduct {
    Words high;
    Words low;
};

THRONG_LANES WideProduct multiply_wide(Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
    const std::uint64_t product = std::uint64_t{hn::GetLane(a.raw)} * hn::GetLane(b.raw);
    return {static_cast<Word>(product >> 32U), static_cast<Word>(product)};
#else
    // Highway 1.0 has no 32-bit MulHigh, so the even and the odd lanes are multiplied apart.
    const WordTag tag;
    const auto even = hn::BitCast(tag, hn::MulEven(a.raw, b.raw));
    const auto odd = hn::BitCast(tag, hn::MulEven(hn::Shuffle2301(a.raw), hn::Shuffle2301(b.raw)));
    return {Words(hn::OddEven(odd, hn::Shuffle2301(even))),
            Words(hn::OddEven(hn::Shuffle2301(odd), even))};
#endif
}

/// `value`, computed here and not later. GCC would otherwise finish one of several interleaved
/// computations before it begins the next.
THRONG_LANES Floats in_order(Floats value) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && !defined(__clang__)
    asm volatile("" : "+v"(value.raw.raw));
#endif
    return value;
}

/// The first lane in which the mask is set; there must be one.
THRONG_LANES Word first_lane(Mask mask) {
    return static_cast<Word>(hn::FindFirstTrue(WordTag(), mask.raw));
}

/// Whether going on with a mask may pay, in a loop too tight to test a whole vector.
THRONG_LANES bool perhaps_any(Mask mask) {
    return lane_count > 1 || any(mask);
}

THRONG_LANES_END

#endif
