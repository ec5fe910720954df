throng_layer(io
    SOURCES
        files.cpp
    USES
        throng::model
)
