find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)  # a library of its own in conda, and else part of the C library
find_package(ZLIB REQUIRED)
throng_layer(formats
    USES
        throng::simulation
    HIDES
        FastFloat::fast_float
        Iconv::Iconv
        ZLIB::ZLIB
)
throng_optimize(throng_formats 2)
