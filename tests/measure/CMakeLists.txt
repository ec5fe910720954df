throng_tests(measure SOURCES metrics_test.cpp USES throng::scenario)
