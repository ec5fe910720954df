pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)
find_package(PNG REQUIRED)
throng_layer(draw
    USES throng::simulation throng::io throng::stats
    HIDES PkgConfig::PANGOCAIRO PNG::PNG)
throng_optimize(throng_draw 2)
