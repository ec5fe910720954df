throng_tests(fields
    SOURCES fft_test.cpp field_set_test.cpp lattice_test.cpp nodes_test.cpp read_probe.cpp
        route_maps_test.cpp route_probe.cpp route_test.cpp sameness_test.cpp
    USES throng::fields throng::formats)
