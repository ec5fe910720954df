throng_layer(fields
    SOURCES convolve_kernel.cpp convolver.cpp fft.cpp field_set.cpp lattice.cpp
        passages.cpp route.cpp
        route_links.cpp spectrum.cpp spread_kernel.cpp spreader.cpp travel_time.cpp
    USES throng::space)

if(THRONG_CUDA)
    target_sources(throng_fields PRIVATE convolve_gpu.cu spread_gpu.cu)
    set_source_files_properties(convolver.cpp spreader.cpp PROPERTIES COMPILE_DEFINITIONS THRONG_CUDA)
endif()
