throng_layer(agents
    SOURCES
        advice.cpp agents.cpp births.cpp declared_state.cpp choosing.cpp diagrams.cpp edits.cpp engine.cpp field_plan.cpp grid_fields.cpp
        grid_plan.cpp layers.cpp looks.cpp model.cpp newcomers.cpp observe.cpp rule.cpp scenery.cpp
        driven.cpp metrics.cpp outside.cpp outside_view.cpp
        schema.cpp sense.cpp site.cpp site_files.cpp species.cpp start.cpp start_values.cpp
        state.cpp step.cpp storage.cpp variation.cpp morale/morale.cpp rules/catalog.cpp
        rules/pair_table.cpp
        explain/explain.cpp explain/foresight.cpp explain/witness.cpp explain/surroundings.cpp
    KERNELS
        move.cpp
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
        rules/pair.cpp
        rules/school.cpp
        rules/vicsek.cpp
    USES throng::fields throng::measure)
throng_optimize(throng_agents 2)
# Plain sources that borrow a kernel's parts take those of the one target that every build has.
if(NOT EMSCRIPTEN)
    target_compile_definitions(throng_agents PRIVATE HWY_COMPILE_ONLY_SCALAR)
endif()
