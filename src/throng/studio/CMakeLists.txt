find_package(nlohmann_json REQUIRED)
throng_layer(studio
    USES
        throng::scenario
        throng::stats
    HIDES
        nlohmann_json::nlohmann_json
)
throng_optimize(throng_studio 2)
