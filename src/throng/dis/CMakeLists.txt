# What touches no socket, file or clock is a library of its own, which the fuzzer links.
throng_layer(dis_gateway
    SOURCES
        codec.cpp
        control.cpp
        dead_reckoning.cpp
        gateway.cpp
        geodesy.cpp
        receiver.cpp
        sender.cpp
        setup.cpp
        tally.cpp
    USES
        throng::space
)

find_package(Boost REQUIRED CONFIG)
find_package(Threads REQUIRED)
throng_layer(dis
    SOURCES
        inbox.cpp
        link.cpp
        pcap.cpp
        shared_log.cpp
        udp.cpp
    USES
        throng::dis_gateway
        throng::io
        Threads::Threads
    HIDES
        Boost::headers
)
throng_optimize(throng_dis_gateway 2)
throng_optimize(throng_dis 1)
