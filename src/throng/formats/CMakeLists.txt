find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
throng_layer(formats
    SOURCES
        cell_size.cpp
        checkpoint.cpp
        column_names.cpp
        csv_row.cpp
        esri_ascii.cpp
        metric_table.cpp
        moving_ai.cpp
        npy.cpp
        number_text.cpp
        pattern_file.cpp
        pattern_scan.cpp
        result_tables.cpp
        rle.cpp
        row_sorter.cpp
        srtm.cpp
        start_file.cpp
        table.cpp
        text_file.cpp
        track_array.cpp
        track_bytes.cpp
        track_columns.cpp
        track_rows.cpp
        track_table.cpp
        tracks.cpp
    USES
        throng::model
    HIDES
        FastFloat::fast_float
        ZLIB::ZLIB
)
throng_optimize(throng_formats 2)
