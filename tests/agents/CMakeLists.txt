throng_tests(agents
    SOURCES
        battle_judge.cpp battle_judge_test.cpp battle_reference_test.cpp bodies_test.cpp
        catastrophe_test.cpp fire_test.cpp sight_test.cpp
        declared_state_test.cpp driven_test.cpp grazing.cpp
        edits_test.cpp explain_test.cpp flocks_test.cpp ground_test.cpp judge.cpp judge_test.cpp
        memory_test.cpp morale_test.cpp
        move_test.cpp neighbors_test.cpp outside_test.cpp pair_test.cpp parameters_test.cpp
        potentials_test.cpp reference_test.cpp
        sameness_test.cpp variation_test.cpp
    USES throng::agents throng::scenario)
