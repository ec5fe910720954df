# libthrong.so: the layers behind one public header, so that a program which uses it needs neither
# their headers nor those of their libraries.
add_library(throng_library SHARED simulator.cpp)
target_include_directories(throng_library PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(throng_library INTERFACE cxx_std_17)
target_link_libraries(throng_library PRIVATE throng::io)
throng_optimize(throng_library 1)
target_link_options(throng_library PRIVATE LINKER:--no-undefined LINKER:--exclude-libs,ALL)
set_target_properties(throng_library PROPERTIES OUTPUT_NAME throng EXPORT_NAME throng
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

include(CMakePackageConfigHelpers)
set(version_file ${CMAKE_CURRENT_BINARY_DIR}/throng-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
install(TARGETS throng_library EXPORT throng COMPONENT library)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT throng NAMESPACE throng:: FILE throng-config.cmake DESTINATION ${cmake_folder}
    COMPONENT library)
install(FILES ${version_file} DESTINATION ${cmake_folder} COMPONENT library)

# Never linked: this only lets ./dev lint read the source.
add_library(throng_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/cpp/school.cpp)
target_link_libraries(throng_example PRIVATE throng_options throng_library)
