throng_layer(fields
    SOURCES field_set.cpp lattice.cpp route.cpp route_links.cpp travel_time.cpp
    USES throng::space)
