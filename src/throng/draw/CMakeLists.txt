pkg_check_modules(PANGOCAIRO REQUIRED IMPORTED_TARGET pangocairo)
throng_layer(draw
    SOURCES
        canvas.cpp
        caption.cpp
        density.cpp
        ffmpeg.cpp
        fish.cpp
        flat_scene.cpp
        label.cpp
        legend.cpp
        movie.cpp
        obstacles.cpp
        picture.cpp
        solid_scene.cpp
        trails.cpp
        view.cpp
        wakes.cpp
    USES throng::model throng::io
    HIDES PkgConfig::PANGOCAIRO)
