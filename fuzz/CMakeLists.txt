# The targets are in every build with tests, which runs them on their seeds. Only the preset
# `sanitize` links them to libFuzzer.
find_package(ZLIB REQUIRED)
add_library(throng_fuzz_targets STATIC
    datagram.cpp readers.cpp script.cpp targets.cpp tracks.cpp)
target_include_directories(throng_fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_fuzz_targets PRIVATE throng::scenario throng::dis_gateway ZLIB::ZLIB)
throng_optimize(throng_fuzz_targets 1)
if(NOT THRONG_SANITIZE)
    return()
endif()

add_executable(throng_fuzz main.cpp)
target_link_libraries(throng_fuzz PRIVATE throng_fuzz_targets -fsanitize=fuzzer)

# Only what parses or loads steers the search.
foreach(layer script params simulation formats tracks scenario dis_gateway)
    target_compile_options(throng_${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
foreach(source agents/storage agents/setup/environment_files agents/setup/start_values
        agents/rules/pair_table bugs1991/storage life/life life/start)
    string(REGEX MATCH "^[^/]+" layer ${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/src/throng/${source}.cpp
        TARGET_DIRECTORY throng_${layer} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endforeach()
