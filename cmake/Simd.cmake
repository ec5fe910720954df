# Sets `simd_definitions`, which choose the targets that Highway compiles a kernel for.
#
# simd_targets.cpp names the same ones. Highway's others add build time and no speed, or (SVE, RVV)
# have vectors that cannot be members of a struct.

set(THRONG_SIMD all CACHE STRING "SIMD targets: all; native, for this machine's best; or scalar")

if(EMSCRIPTEN)
    set(simd_definitions HWY_COMPILE_ONLY_STATIC)
    return()
endif()

set(targets HWY_AVX3 HWY_AVX2 HWY_SSE4 HWY_NEON)
if(THRONG_SIMD STREQUAL "scalar")
    set(targets "")
elseif(THRONG_SIMD STREQUAL "native")
    file(STRINGS /proc/cpuinfo flags REGEX "^flags" LIMIT_COUNT 1)
    if(flags MATCHES " avx512vl")
        set(targets HWY_AVX3)
    elseif(flags MATCHES " avx2")
        set(targets HWY_AVX2)
    else()
        set(targets HWY_SSE4 HWY_NEON)
    endif()
elseif(NOT THRONG_SIMD STREQUAL "all")
    message(FATAL_ERROR "THRONG_SIMD is '${THRONG_SIMD}'; expected all, native or scalar")
endif()
list(APPEND targets HWY_SCALAR)
list(JOIN targets | targets)

# The last makes the fallback one lane with every compiler. Four emulated lanes compile far slower.
set(simd_definitions
    HWY_COMPILE_ALL_ATTAINABLE "HWY_DISABLED_TARGETS=(~(${targets}))" HWY_BROKEN_EMU128=1)
