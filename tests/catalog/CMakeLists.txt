throng_tests(catalog
    SOURCES
        built_in_test.cpp
        overrides_test.cpp
        scenario_test.cpp
    USES
        throng::catalog
)
