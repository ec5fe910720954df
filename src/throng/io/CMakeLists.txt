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
    USES
        throng::scenario
        throng::simulation
    HIDES
        Boost::filesystem
        HDF5::HDF5
        nlohmann_json::nlohmann_json
        PkgConfig::LIBZIP
        PkgConfig::PROJ
        PNG::PNG
        ${THRONG_GEOTIFF}
        throng::measure
        throng::stats
        TIFF::TIFF
)
throng_optimize(throng_io 1)
target_include_directories(throng_io SYSTEM PRIVATE ${THRONG_GEOTIFF_HEADERS})
# With flags of its own, it is a unit by itself, and the rest need not read Boost.
set_source_files_properties(process.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
