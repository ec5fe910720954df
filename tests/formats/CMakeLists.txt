throng_tests(formats
    SOURCES
        start_file_test.cpp
        table_test.cpp
    USES
        throng::formats
)
