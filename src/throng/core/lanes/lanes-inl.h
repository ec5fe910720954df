// The language of kernels. Each lane holds one agent: Floats, Words and Mask behave like float,
// Word and bool, for as many agents as the target has lanes. A kernel is
//
//     THRONG_LANES_BEGIN
//     namespace {
//     template <int D> THRONG_LANES void name(const Job& job, Batch batch) { ... }
//     }
//     THRONG_LANES_END
//     THRONG_KERNEL(name, Job)
//
// which defines `void name(Device&, const Job&)`. A Job is plain data with count() and
// dimensions(). An agent's result must not depend on which others share its batch.
//
// Included once for each SIMD target.
#if defined(THRONG_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_LANES_INL_H
#undef THRONG_LANES_INL_H
#else
#define THRONG_LANES_INL_H
#endif

#include <array>

#ifdef __CUDACC__
#include "throng/core/lanes/lanes_cuda.h"
#else
#include "throng/core/lanes/lanes_highway-inl.h"
#endif

THRONG_LANES_BEGIN

/// The slots that one call of a kernel works on. Columns are padded, so a whole vector may be
/// loaded and stored even in the last batch.
struct Batch {
    Word first;
    Word count;

    THRONG_LANES Mask active() const { return first_lanes(count); }
    THRONG_LANES Words slots() const { return counting_from(first); }
};

/// Lanes laid out for scalar code.
using Spread = std::array<Word, lane_count>;

THRONG_LANES Spread spread(Words value) {
    Spread lanes;
    store(lanes.data(), value);
    return lanes;
}

/// Calls `work(lane)` for each lane in which the mask is set.
template <class Work>
THRONG_LANES void for_each_lane(Mask mask, const Work& work) {
    const Spread set = spread(only(mask, Words(1U)));
    for (Word lane = 0; lane < lane_count; ++lane)
        if (set[lane] != 0) work(lane);
}

/// The greatest whole number that is no greater, as a signed word. Its magnitude must be below 2³¹.
THRONG_LANES Words round_down(Floats value) {
    const Words whole = truncate(value);
    return select(value < to_floats(whole), whole - 1U, whole);
}

/// to[index] = value, where the mask is set.
THRONG_LANES void scatter(Word* to, Words index, Words value, Mask mask) {
    const Spread indexes = spread(index);
    const Spread values = spread(value);
    for_each_lane(mask, [&](Word lane) { to[indexes[lane]] = values[lane]; });
}

/// Reads a column at one slot for all lanes, or at a slot for each lane.
THRONG_LANES Words read(const Word* column, Word slot) {
    return column[slot];
}
#ifndef __CUDACC__
THRONG_LANES Words read(const Word* column, Words slots) {
    return gather(column, slots);
}
#endif
THRONG_LANES Words read(const Word* column, Batch batch) {
    return load(column + batch.first);
}

template <int D>
struct Vector {
    std::array<Floats, D> parts;

    THRONG_LANES Floats& operator[](int axis) { return parts[axis]; }
    THRONG_LANES const Floats& operator[](int axis) const { return parts[axis]; }
};

/// The vector whose part along each axis is `part(axis)`.
template <int D, class Part>
THRONG_LANES Vector<D> by_axis(const Part& part) {
    if constexpr (D == 2) {
        return {{part(0), part(1)}};
    } else {
        return {{part(0), part(1), part(2)}};
    }
}

template <int D>
THRONG_LANES Vector<D> zero_vector() {
    return by_axis<D>([](int) THRONG_INLINE_LAMBDA { return Floats(0.0F); });
}
template <int D>
THRONG_LANES Vector<D> operator+(const Vector<D>& a, const Vector<D>& b) {
    return by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA { return a[axis] + b[axis]; });
}
template <int D>
THRONG_LANES Vector<D> operator-(const Vector<D>& a, const Vector<D>& b) {
    return by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA { return a[axis] - b[axis]; });
}
template <int D>
THRONG_LANES Vector<D> operator*(const Vector<D>& a, Floats factor) {
    return by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA { return a[axis] * factor; });
}
template <int D>
THRONG_LANES Vector<D> select(Mask mask, const Vector<D>& yes, const Vector<D>& no) {
    return by_axis<D>([&](int axis)
                          THRONG_INLINE_LAMBDA { return select(mask, yes[axis], no[axis]); });
}
template <int D>
THRONG_LANES Vector<D> only(Mask mask, const Vector<D>& value) {
    return by_axis<D>([&](int axis) THRONG_INLINE_LAMBDA { return only(mask, value[axis]); });
}
template <int D>
THRONG_LANES Floats dot(const Vector<D>& a, const Vector<D>& b) {
    const Floats planar = a[0] * b[0] + a[1] * b[1];
    if constexpr (D == 2) {
        return planar;
    } else {
        return planar + a[2] * b[2];
    }
}
template <int D>
THRONG_LANES Vector<D> unit(const Vector<D>& a) {
    return a * (Floats(1.0F) / sqrt(dot(a, a)));
}

/// `where` is a slot, a slot for each lane, or a Batch.
template <int D, class Columns, class Where>
THRONG_LANES Vector<D> read_vector(const Columns& columns, Where where) {
    return by_axis<D>([&](int axis)
                          THRONG_INLINE_LAMBDA { return floats_of(read(columns[axis], where)); });
}

template <int D>
THRONG_LANES void write_vector(const std::array<Word*, 3>& columns, Batch batch,
                               const Vector<D>& value) {
    for (int axis = 0; axis < D; ++axis) store(columns[axis] + batch.first, words_of(value[axis]));
}

THRONG_LANES_END

#endif
