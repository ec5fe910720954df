throng_tests(agents
    SOURCES
        catastrophe_test.cpp
        edits_test.cpp judge.cpp judge_test.cpp memory_test.cpp move_test.cpp neighbors_test.cpp
        parameters_test.cpp reference_test.cpp sameness_test.cpp
    USES throng::catalog)
