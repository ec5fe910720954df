find_package(hwy REQUIRED)

throng_layer(core USES fmt::fmt hwy::hwy)
set_source_files_properties(simd_targets.cpp PROPERTIES COMPILE_DEFINITIONS "${simd_definitions}")

if(EMSCRIPTEN)
    # A browser's engine has one thread.
    get_target_property(sources throng_core SOURCES)
    list(TRANSFORM sources REPLACE workers.cpp ${PROJECT_SOURCE_DIR}/apps/wasm/one_core.cpp)
    set_target_properties(throng_core PROPERTIES SOURCES "${sources}")
    return()
endif()

find_package(TBB REQUIRED)
target_link_libraries(throng_core PRIVATE TBB::tbb)

if(THRONG_CUDA)
    set_source_files_properties(device.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_CUDA)
endif()
