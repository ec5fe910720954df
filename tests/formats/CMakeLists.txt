throng_tests(formats
    SOURCES
        checkpoint_test.cpp
        start_file_test.cpp
        table_test.cpp
    USES
        throng::formats
)
