throng_tests(script
    SOURCES
        actions_test.cpp compiler_test.cpp edits_test.cpp interpreter.cpp known_answers_test.cpp
        mistakes_test.cpp patches_test.cpp random_script.cpp random_test.cpp rules_test.cpp
        sameness_test.cpp
    USES throng::scenario)
