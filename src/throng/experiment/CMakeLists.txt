find_package(Boost REQUIRED CONFIG)
find_package(SQLite3 3.24 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
throng_layer(experiment
    SOURCES
        axis.cpp
        database.cpp
        experiment.cpp
        experiment_file.cpp
        experiment_folder.cpp
        identity.cpp
        make_experiment.cpp
        packing.cpp
        performer.cpp
        plan.cpp
        ramp_course.cpp
        ramp_folder.cpp
        ramp_journal.cpp
        ramp_seeds.cpp
        rank_follower.cpp
        rank_leader.cpp
        ranks.cpp
        request.cpp
        result_store.cpp
        results.cpp
        run_on_threads.cpp
        runner.cpp
        sampling.cpp
        shared_inputs.cpp
        sweep.cpp
        sweep_folder.cpp
        sweep_tables.cpp
        track_folder.cpp
    USES
        throng::draw
        throng::io
    HIDES
        Boost::headers
        fmt::fmt
        SQLite::SQLite3
        Threads::Threads
        tomlplusplus::tomlplusplus
)
add_subdirectory(report)
throng_optimize(throng_experiment 1)
