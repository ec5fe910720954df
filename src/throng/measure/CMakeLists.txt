throng_layer(measure
    SOURCES groups.cpp groups_kernel.cpp nearest.cpp nearest_kernel.cpp order.cpp
    USES throng::space)
