find_package(Boost REQUIRED CONFIG COMPONENTS filesystem)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
# The CMake file of Debian's libzip names programs that it does not install.
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(PROJ REQUIRED IMPORTED_TARGET proj>=8)
# Not every libgeotiff has a file for CMake or pkg-config.
find_path(THRONG_GEOTIFF_HEADERS geo_normalize.h PATH_SUFFIXES geotiff libgeotiff REQUIRED)
find_library(THRONG_GEOTIFF geotiff REQUIRED)
throng_layer(io
    SOURCES
        claimed_folder.cpp
        edits_file.cpp
        files.cpp
        frame_meter.cpp
        georeference.cpp
        geotiff.cpp
        image.cpp
        measure_tracks.cpp
        measurement_json.cpp
        memory.cpp
        process.cpp
        result_folder.cpp
        scenario_changes.cpp
        scenario_file.cpp
        summary.cpp
        tiff_file.cpp
        track_files.cpp
        track_source.cpp
        track_source_folder.cpp
        track_source_hdf5.cpp
        track_source_npz.cpp
        track_words.cpp
        tracks_cells.cpp
        tracks_hdf5.cpp
        tracks_reader.cpp
        tracks_writer.cpp
    USES
        throng::catalog
        throng::model
    HIDES
        Boost::filesystem
        HDF5::HDF5
        nlohmann_json::nlohmann_json
        PkgConfig::LIBZIP
        PkgConfig::PROJ
        PNG::PNG
        ${THRONG_GEOTIFF}
        throng::measure
        TIFF::TIFF
)
throng_optimize(throng_io 1)
target_include_directories(throng_io SYSTEM PRIVATE ${THRONG_GEOTIFF_HEADERS})
# With flags of its own, it is a unit by itself, and the rest need not read Boost.
set_source_files_properties(process.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
