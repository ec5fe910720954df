throng_tests(fields SOURCES field_set_test.cpp read_probe.cpp USES throng::fields)
