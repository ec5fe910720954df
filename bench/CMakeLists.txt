# The baseline gets every advantage that a compiler has: this processor's instructions, fused
# multiply-add included.
add_library(throng_baseline OBJECT fftw_fields.cpp plain_school.cpp)
# FFTW is under the GPL, so nothing but the benchmark links it.
pkg_check_modules(fftw REQUIRED IMPORTED_TARGET fftw3f)
target_link_libraries(throng_baseline PRIVATE throng::fields PkgConfig::fftw)
set_source_files_properties(fftw_fields.cpp plain_school.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")

add_executable(throng_bench
    battle.cpp engine.cpp fields.cpp main.cpp process.cpp race.cpp school.cpp)
target_link_libraries(throng_bench PRIVATE throng_baseline throng::io)
target_compile_definitions(throng_bench PRIVATE
    THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_PROGRAM="$<TARGET_FILE:throng_cli>")
add_dependencies(throng_bench throng_cli)
