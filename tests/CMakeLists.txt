find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
# clang-tidy looks for its settings above the unit that it reads, and the units are written here.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_library(throng_test_support STATIC support/places.cpp)
target_include_directories(throng_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(throng_test_support INTERFACE $<$<BOOL:${THRONG_CUDA}>:THRONG_CUDA>)
# Checks gain nothing from optimization, and compile soonest so.
target_compile_options(throng_test_support INTERFACE -Og)
target_compile_definitions(throng_test_support PRIVATE
    THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_PROGRAM_DIR="${PROJECT_BINARY_DIR}")

# throng_tests(NAME SOURCES file... USES target...) makes the program test_NAME, whose tests
# carry the ctest label NAME.
function(throng_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;USES")
    add_executable(test_${name} ${tests_SOURCES})
    target_link_libraries(test_${name} PRIVATE
        ${tests_USES} throng_test_support GTest::gmock_main rapidcheck)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${name})
endfunction()

foreach(folder core params space fields measure agents script bugs1991 life formats scenario)
    add_subdirectory(${folder})
endforeach()
if(THRONG_ENGINE_ONLY)
    return()
endif()
foreach(folder studio io draw experiment dis cli fuzz library bench)
    add_subdirectory(${folder})
endforeach()
if(THRONG_STUDIO)
    add_subdirectory(server)
endif()
