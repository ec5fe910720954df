// Compiles the including source file once for each SIMD target. That file first defines
// THRONG_KERNEL_FILE as its own path, and includes its "-inl.h" headers after this one.
// There is no include guard, on purpose.

#ifndef __CUDACC__
#ifndef HWY_TARGET_INCLUDE  // A unit of several kernels names itself: see cmake/Unify.cmake.
#define HWY_TARGET_INCLUDE THRONG_KERNEL_FILE
#endif
#include <hwy/foreach_target.h>
#endif

#include "throng/core/lanes/lanes-inl.h"
