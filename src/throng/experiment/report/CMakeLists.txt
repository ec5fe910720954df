target_sources(throng_experiment PRIVATE
    answers.cpp
    bins.cpp
    cell.cpp
    html.cpp
    opening.cpp
    outcomes.cpp
    plates.cpp
    ramp_metrics.cpp
    ramp_report.cpp
    save.cpp
    showcase.cpp
    survey.cpp
    sweep_report.cpp
    thumbnail.cpp
    track_graphs.cpp
    track_maps.cpp
    track_order.cpp
    track_report.cpp
    track_sample.cpp
    track_surroundings.cpp
    words.cpp)
# Some draw on a GraphSheet, whose headers name Cairo's types.
target_include_directories(throng_experiment SYSTEM PRIVATE ${PANGOCAIRO_INCLUDE_DIRS})
