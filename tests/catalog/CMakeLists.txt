throng_tests(catalog
    SOURCES
        overrides_test.cpp
        scenario_test.cpp
    USES
        throng::catalog
)
