throng_layer(agents
    KERNELS
        step/move.cpp
        morale/feel.cpp
        morale/headcount.cpp
        rules/avoid.cpp
        rules/boids.cpp
        rules/chase.cpp
        rules/climb.cpp
        rules/couzin.cpp
        rules/flee.cpp
        rules/flow.cpp
        rules/follow.cpp
        rules/goal.cpp
        rules/school.cpp
        rules/vicsek.cpp
    USES throng::fields throng::measure)
throng_optimize(throng_agents 2)
# Plain sources that borrow a kernel's parts take those of the one target that every build has.
if(NOT EMSCRIPTEN)
    target_compile_definitions(throng_agents PRIVATE HWY_COMPILE_ONLY_SCALAR)
endif()
