throng_tests(fields SOURCES field_set_test.cpp read_probe.cpp route_probe.cpp route_test.cpp USES throng::fields)
