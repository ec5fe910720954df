pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
throng_tests(draw
    SOURCES
        movie_test.cpp
        picture_test.cpp
    USES throng::draw PkgConfig::CAIRO)
