#pragma once

#include <cstdint>
#include <cstring>

/// Marks plain scalar code that kernels call, so that it is also compiled for a GPU.
#ifdef __CUDACC__
#define THRONG_ANYWHERE __host__ __device__
#else
#define THRONG_ANYWHERE
#endif

namespace throng {

/// All that is stored per agent is 32 bits wide, so one sort, save and hash serve every column.
using Word = std::uint32_t;

THRONG_ANYWHERE inline float float_of(Word bits) {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

THRONG_ANYWHERE inline Word bits_of(float value) {
    Word bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

}  // namespace throng
