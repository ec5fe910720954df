throng_tests(fuzz SOURCES readers_test.cpp seeds_test.cpp USES throng_fuzz_targets throng::scenario)
