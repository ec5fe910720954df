throng_tests(life
    SOURCES findings_test.cpp pattern_test.cpp simulation_test.cpp step_test.cpp
    USES throng::scenario)
