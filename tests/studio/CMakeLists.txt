add_library(studio_page STATIC page.cpp)
target_link_libraries(studio_page PUBLIC throng::studio GTest::gmock PRIVATE throng_test_support)

throng_tests(studio
    SOURCES file_kinds_test.cpp
        battle_test.cpp
        cells_test.cpp
        changes_test.cpp
        frames_test.cpp
        hardship_test.cpp
        recipes_test.cpp
        records_test.cpp
        scripts_test.cpp
        timeline_test.cpp
        views_test.cpp
    USES
        studio_page
)
