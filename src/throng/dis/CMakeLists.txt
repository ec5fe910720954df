add_subdirectory(gateway)

find_package(Boost REQUIRED CONFIG)
find_package(Threads REQUIRED)
throng_layer(dis USES throng::dis_gateway throng::io Threads::Threads HIDES Boost::headers)
throng_optimize(throng_dis 1)
