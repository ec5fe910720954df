find_package(tomlplusplus REQUIRED)

# Each file of scenarios/ becomes {name, text} in the program. Its bytes are written as escapes, so
# that nothing in a file can end the literal.
file(GLOB scenario_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenario_files})
set(scenario_entries "")
foreach(file IN LISTS scenario_files)
    get_filename_component(name ${file} NAME_WLE)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND scenario_entries "{\"${name}\", \"${bytes}\"},\n")
endforeach()
file(GENERATE OUTPUT built_in_scenarios.inc CONTENT "${scenario_entries}")

throng_layer(catalog
    SOURCES
        built_in.cpp
        loaded_inputs.cpp
        models.cpp
        overrides.cpp
        paths.cpp
        reference.cpp
        scenario.cpp
        toml_screen.cpp
        toml_text.cpp
        version.cpp
    USES
        throng::formats
        throng::model
    HIDES
        throng::agents
        tomlplusplus::tomlplusplus
)
target_include_directories(throng_catalog SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(version.cpp PROPERTIES
    COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")
