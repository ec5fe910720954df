throng_layer(agents
    SOURCES
        agents.cpp edits.cpp engine.cpp grid_plan.cpp model.cpp newcomers.cpp observe.cpp rule.cpp
        scenery.cpp schema.cpp sense.cpp start.cpp state.cpp step.cpp storage.cpp rules/catalog.cpp
    KERNELS
        move.cpp
        rules/avoid.cpp
        rules/chase.cpp
        rules/flee.cpp
        rules/school.cpp
    USES throng::measure)
