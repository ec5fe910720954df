set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The layers may go into a shared library. Hidden symbols keep their calls direct and inlined there.
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_CXX_VISIBILITY_PRESET hidden)
    set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

# What all of the project's own code is compiled with. A fused multiply-add rounds once where
# other processors round twice, so contraction would change a run's bits.
add_library(throng_options INTERFACE)
target_include_directories(throng_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
set(throng_flags -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
# GCC 12 sees an overlap in every "text" + std::string (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    list(APPEND throng_flags -Wno-restrict)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Later ones take any reference from a call with a temporary argument for dangling (bug 109642).
    list(APPEND throng_flags -Wno-dangling-reference)
endif()
target_compile_options(throng_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${throng_flags}>")

if(THRONG_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -O1 -gline-tables-only -fno-omit-frame-pointer
        -Wno-deprecated-declarations)  # Clang finds one inside GCC 12's std::stable_sort
    add_compile_definitions(THRONG_SANITIZED _GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

if(THRONG_CUDA)
    # Machine code for Hopper, and portable code that the driver compiles for other GPUs.
    set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real CACHE STRING "The GPUs to compile for")
    set(CMAKE_CUDA_STANDARD 20)
    set(CMAKE_CUDA_EXTENSIONS OFF)
    enable_language(CUDA)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake learns this in 3.25.2
    # The first four make the GPU round exactly as the processor does.
    set(cuda_flags -fmad=false -prec-div=true -prec-sqrt=true -ftz=false --expt-relaxed-constexpr)
    target_compile_options(throng_options INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
endif()

# throng_optimize(TARGET LEVEL): a release compiles TARGET with -OLEVEL and not with -O3, which
# takes up to twice as long. Its kernels keep -O3.
function(throng_optimize target level)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()

# throng_layer(NAME [KERNELS file...] [USES target...] [HIDES target...]) makes the library
# throng::NAME of the sources in and below this folder, but for those of a folder with a
# CMakeLists.txt of its own. What it USES may show in its headers; what it HIDES may not. KERNELS are
# sources that a build with CUDA compiles for the GPU as well.
function(throng_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "KERNELS;USES;HIDES")
    set(patterns *.cpp)
    if(THRONG_CUDA)
        list(APPEND patterns *.cu)
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
    file(GLOB others RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(other IN LISTS others)
        cmake_path(GET other PARENT_PATH other)
        list(FILTER sources EXCLUDE REGEX "^${other}/")
    endforeach()
    add_library(throng_${name} STATIC ${sources})
    add_library(throng::${name} ALIAS throng_${name})
    target_link_libraries(throng_${name} PUBLIC throng_options ${layer_USES} PRIVATE ${layer_HIDES})
    if(THRONG_CUDA)
        foreach(kernel IN LISTS layer_KERNELS)
            set(twin ${CMAKE_CURRENT_BINARY_DIR}/${kernel}.cu)
            file(CONFIGURE OUTPUT ${twin} CONTENT "#include \"throng/${name}/${kernel}\"\n")
            target_sources(throng_${name} PRIVATE ${twin})
            set_source_files_properties(${kernel} PROPERTIES
                COMPILE_DEFINITIONS THRONG_HAS_GPU_TWIN=true)
        endforeach()
    endif()
endfunction()
