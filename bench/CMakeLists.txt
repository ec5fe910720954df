# The baseline gets every advantage that a compiler has: this processor's instructions, fused
# multiply-add included.
add_library(throng_baseline OBJECT plain_school.cpp)
target_link_libraries(throng_baseline PRIVATE throng::model)
set_source_files_properties(plain_school.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")

add_executable(throng_bench main.cpp race.cpp)
target_link_libraries(throng_bench PRIVATE throng_baseline throng::io)
target_compile_definitions(throng_bench PRIVATE
    THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" THRONG_PROGRAM="$<TARGET_FILE:throng_cli>")
add_dependencies(throng_bench throng_cli)
