throng_layer(space
    KERNELS sort_kernels.cpp
    USES throng::simulation)
