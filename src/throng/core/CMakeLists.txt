find_package(TBB REQUIRED)
throng_layer(core SOURCES machine.cpp text.cpp USES fmt::fmt HIDES TBB::tbb)
