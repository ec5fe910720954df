# The baseline gets every advantage that a compiler has: this processor's instructions, fused
# multiply-add included.
add_library(throng_baseline OBJECT fftw_fields.cpp plain_school.cpp)
# FFTW is under the GPL, so nothing but the benchmark links it.
pkg_check_modules(fftw REQUIRED IMPORTED_TARGET fftw3f)
target_link_libraries(throng_baseline PRIVATE throng::fields PkgConfig::fftw)
set_source_files_properties(fftw_fields.cpp plain_school.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")

add_executable(throng_bench
    battle.cpp dis.cpp engine.cpp fields.cpp life.cpp main.cpp pair_limit.cpp process.cpp race.cpp
    scaling.cpp school.cpp stages.cpp sweep.cpp tracks.cpp)
# Highway includes a kernel's source again for each SIMD target.
set_property(SOURCE pair_limit.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
find_package(Boost REQUIRED CONFIG COMPONENTS filesystem)
find_package(HDF5 REQUIRED COMPONENTS C)
target_link_libraries(throng_bench PRIVATE
    Boost::filesystem HDF5::HDF5 throng_baseline throng::dis throng::report)
target_compile_definitions(throng_bench PRIVATE
    THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_PROGRAM="$<TARGET_FILE:throng_cli>")
add_dependencies(throng_bench throng_cli)

target_sources(throng_bench PRIVATE
    peers/chart.cpp peers/contest.cpp peers/flocks.cpp peers/page.cpp peers/peers.cpp
    peers/python_peer.cpp peers/same_work.cpp peers/scripts.cpp)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(throng_bench PRIVATE PkgConfig::CAIRO)
set_property(SOURCE peers/peers.cpp PROPERTY COMPILE_DEFINITIONS
    THRONG_FFTW_VERSION="${fftw_VERSION}"
    THRONG_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

if(THRONG_STUDIO)
    find_package(nlohmann_json REQUIRED)
    target_sources(throng_bench PRIVATE studio.cpp ../tests/support/loopback.cpp)
    target_include_directories(throng_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(throng_bench PRIVATE nlohmann_json::nlohmann_json)

    # The bundles stay within studio/, where Node finds Playwright.
    set(studio ${PROJECT_SOURCE_DIR}/studio)
    add_custom_target(throng_bench_scripts
        COMMAND node_modules/.bin/esbuild bench/responsiveness.ts bench/wasm-peer.ts --bundle
            --platform=node --format=esm --packages=external --outdir=dist/bench --log-level=warning
        WORKING_DIRECTORY ${studio})
    add_dependencies(throng_bench_scripts throng_cli_studio)
    target_compile_definitions(throng_bench PRIVATE THRONG_SCRIPTS="${studio}/dist/bench")
endif()
