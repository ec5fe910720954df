find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
throng_layer(formats
    USES
        throng::simulation
    HIDES
        FastFloat::fast_float
        ZLIB::ZLIB
)
throng_optimize(throng_formats 2)
