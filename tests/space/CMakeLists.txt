throng_tests(space SOURCES sorter_test.cpp thinning_test.cpp USES throng::space)
