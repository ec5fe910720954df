set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# What all of the project's own code is compiled with. A fused multiply-add rounds once where
# other processors round twice, so contraction would change a run's bits.
add_library(throng_options INTERFACE)
target_include_directories(throng_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
set(throng_flags -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
    -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
# GCC 12 sees an overlap in every "text" + std::string (its bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    list(APPEND throng_flags -Wno-restrict)
endif()
target_compile_options(throng_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${throng_flags}>")

# throng_layer(NAME SOURCES file... [KERNELS file...] [USES target...] [HIDES target...])
# makes the library throng::NAME. What it USES may show in its headers; what it HIDES may not.
function(throng_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;KERNELS;USES;HIDES")
    add_library(throng_${name} STATIC ${layer_SOURCES} ${layer_KERNELS})
    add_library(throng::${name} ALIAS throng_${name})
    target_link_libraries(throng_${name} PUBLIC throng_options ${layer_USES} PRIVATE ${layer_HIDES})
endfunction()
