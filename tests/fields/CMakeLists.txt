throng_tests(fields
    SOURCES fft_test.cpp field_set_test.cpp lattice_test.cpp nodes_test.cpp read_probe.cpp
        route_maps_test.cpp route_probe.cpp route_test.cpp sameness_test.cpp
    USES throng::fields throng::formats)

if(THRONG_CUDA)
    set(twin ${CMAKE_CURRENT_BINARY_DIR}/read_probe.cu)
    file(CONFIGURE OUTPUT ${twin} CONTENT "#include \"fields/read_probe.cpp\"\n")
    target_sources(test_fields PRIVATE ${twin})
    set_source_files_properties(read_probe.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_HAS_GPU_TWIN=true)
endif()
