find_package(Boost REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 3.24 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
throng_layer(experiment
    USES
        throng::io
        throng::stats
    HIDES
        Boost::headers
        fmt::fmt
        nlohmann_json::nlohmann_json
        SQLite::SQLite3
        Threads::Threads
        tomlplusplus::tomlplusplus
)
throng_optimize(throng_experiment 1)
