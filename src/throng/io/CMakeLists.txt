find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(PNG REQUIRED)
throng_layer(io
    SOURCES
        files.cpp
        image.cpp
        tracks_hdf5.cpp
        tracks_reader.cpp
        tracks_writer.cpp
    USES
        throng::model
    HIDES
        HDF5::HDF5
        PNG::PNG
)
