find_package(FastFloat REQUIRED)
throng_layer(formats
    SOURCES
        csv_row.cpp
        moving_ai.cpp
        number_text.cpp
        start_file.cpp
        start_scan.cpp
        table.cpp
        text_file.cpp
    USES
        throng::model
    HIDES
        FastFloat::fast_float
)
