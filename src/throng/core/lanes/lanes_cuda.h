#pragma once

// Lanes on a GPU: each thread is a batch of one agent, so the lane types are plain numbers. Every
// function gives the same bits as its namesake in lanes_highway-inl.h.

#include <cstdint>

#include "throng/core/cuda_launch.h"

#define THRONG_LANES_BEGIN namespace throng::on_gpu {
#define THRONG_LANES_END }
#define THRONG_LANES __device__ __forceinline__
// A call would push its caller's registers out to memory.
#define THRONG_RARELY THRONG_LANES
#define THRONG_UNROLLED _Pragma("unroll")
#define THRONG_INLINE_LAMBDA

#define THRONG_KERNEL(name, Job)                                                                 \
    THRONG_LANES_BEGIN                                                                           \
    template <int D>                                                                             \
    __global__ void __launch_bounds__(block_threads)                                             \
        name##_threads(const __grid_constant__ Job job) {                                        \
        if (thread_index() < job.count()) name<D>(job, Batch{thread_index(), 1});                \
    }                                                                                            \
    void launch_##name(const Job& job) {                                                         \
        launch(job.dimensions() == 2 ? name##_threads<2> : name##_threads<3>, job.count(), job); \
    }                                                                                            \
    THRONG_LANES_END

THRONG_LANES_BEGIN

inline constexpr Word lane_count = 1;

using Mask = bool;
using Floats = float;
using Words = Word;

struct WideProduct {
    Words high;
    Words low;
};

// clang-format off
THRONG_LANES Mask unless(Mask a, Mask b) { return a && !b; }
THRONG_LANES bool any(Mask a) { return a; }
THRONG_LANES bool perhaps_any(Mask a) { return a; }
THRONG_LANES Word count_lanes(Mask a) { return a ? 1 : 0; }
THRONG_LANES Mask first_lanes(Word count) { return count > 0; }
THRONG_LANES Word first_lane(Mask) { return 0; }

THRONG_LANES Floats in_order(Floats a) { return a; }
THRONG_LANES Floats sqrt(Floats a) { return __fsqrt_rn(a); }
THRONG_LANES Floats min(Floats a, Floats b) { return fminf(a, b); }
THRONG_LANES Floats max(Floats a, Floats b) { return fmaxf(a, b); }
THRONG_LANES Mask equal(Floats a, Floats b) { return a == b; }

THRONG_LANES Words min(Words a, Words b) { return a < b ? a : b; }
THRONG_LANES Words max(Words a, Words b) { return a < b ? b : a; }
THRONG_LANES Mask equal(Words a, Words b) { return a == b; }
THRONG_LANES Mask below(Words a, Words b) { return static_cast<int>(a) < static_cast<int>(b); }
THRONG_LANES WideProduct multiply_wide(Words a, Words b) { return {__umulhi(a, b), a * b}; }

THRONG_LANES Floats select(Mask mask, Floats yes, Floats no) { return mask ? yes : no; }
THRONG_LANES Words select(Mask mask, Words yes, Words no) { return mask ? yes : no; }
THRONG_LANES Floats only(Mask mask, Floats value) { return mask ? value : 0.0F; }
THRONG_LANES Words only(Mask mask, Words value) { return mask ? value : 0U; }
THRONG_LANES Words tally(Words count, Mask mask) { return count + (mask ? 1U : 0U); }

THRONG_LANES Floats floats_of(Words bits) { return __uint_as_float(bits); }
THRONG_LANES Words words_of(Floats value) { return __float_as_uint(value); }
THRONG_LANES Floats to_floats(Words value) { return __int2float_rn(static_cast<int>(value)); }
THRONG_LANES Words truncate(Floats value) { return static_cast<Word>(__float2int_rz(value)); }

THRONG_LANES Words counting_from(Word first) { return first; }
THRONG_LANES Words load(const Word* from) { return *from; }
THRONG_LANES void store(Word* to, Words value) { *to = value; }
THRONG_LANES Words gather(const Word* from, Words index) { return from[index]; }

THRONG_LANES std::int32_t least_signed(Words value) { return static_cast<int>(value); }
THRONG_LANES std::int32_t greatest_signed(Words value) { return static_cast<int>(value); }
// clang-format on

THRONG_LANES_END
