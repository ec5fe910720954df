pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
throng_tests(draw
    SOURCES
        backdrop_test.cpp
        battle_test.cpp
        cells_test.cpp
        diagram_test.cpp
        graph_test.cpp
        mood_test.cpp
        movie_test.cpp
        picture_test.cpp
    USES throng::draw PkgConfig::CAIRO)
