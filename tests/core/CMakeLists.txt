throng_tests(core SOURCES core_test.cpp lanes_probe.cpp lanes_test.cpp USES throng::core)
