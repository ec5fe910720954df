find_package(FastFloat REQUIRED)
throng_layer(script USES throng::core HIDES FastFloat::fast_float)
throng_optimize(throng_script 1)
