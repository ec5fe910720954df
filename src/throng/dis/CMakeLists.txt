add_subdirectory(gateway)

find_package(Threads REQUIRED)
throng_layer(dis USES throng::dis_gateway throng::io Threads::Threads)
throng_optimize(throng_dis 1)
