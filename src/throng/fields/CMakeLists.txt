throng_layer(fields
    SOURCES convolve_kernel.cpp convolver.cpp fft.cpp field_set.cpp lattice.cpp route.cpp
        route_links.cpp spectrum.cpp spread_kernel.cpp spreader.cpp travel_time.cpp
    USES throng::space)
