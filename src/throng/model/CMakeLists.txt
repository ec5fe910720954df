find_package(FastFloat REQUIRED)

throng_layer(model
    SOURCES
        battle_charts.cpp
        board.cpp
        boundary.cpp
        color.cpp
        distribution.cpp
        edit_checks.cpp event_schema.cpp
        formula.cpp
        links.cpp
        metric.cpp
        simulation.cpp
        parameter.cpp
        parts.cpp
        schema_tree.cpp
        settings.cpp
        studio_schema.cpp
        value.cpp
    USES
        throng::core
    HIDES
        FastFloat::fast_float
)
throng_optimize(throng_model 1)
