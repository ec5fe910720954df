find_package(hwy REQUIRED)

throng_layer(core
    SOURCES device.cpp exponential.cpp key_sort.cpp machine.cpp simd_targets.cpp text.cpp trig.cpp
    USES fmt::fmt hwy::hwy)
set_source_files_properties(simd_targets.cpp PROPERTIES COMPILE_DEFINITIONS "${simd_definitions}")

if(EMSCRIPTEN)
    # A browser's engine has one thread.
    target_sources(throng_core PRIVATE ${PROJECT_SOURCE_DIR}/apps/wasm/one_core.cpp)
    return()
endif()

find_package(TBB REQUIRED)
target_sources(throng_core PRIVATE workers.cpp)
target_link_libraries(throng_core PRIVATE TBB::tbb)

if(THRONG_CUDA)
    target_sources(throng_core PRIVATE cuda_device.cu)
    set_source_files_properties(device.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_CUDA)
endif()
