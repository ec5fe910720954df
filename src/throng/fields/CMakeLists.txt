throng_layer(fields
    SOURCES field_set.cpp lattice.cpp
    USES throng::space)
