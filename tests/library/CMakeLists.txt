throng_tests(library SOURCES simulator_test.cpp USES test_sandbox throng_library)
