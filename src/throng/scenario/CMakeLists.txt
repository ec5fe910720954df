find_package(tomlplusplus REQUIRED)

# Each file that matches becomes {name, bytes} in `output`, with `name_part` as for
# get_filename_component. The bytes are written as escapes, so that none can end the literal.
function(embed_files output pattern name_part)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(entries "")
    foreach(file IN LISTS files)
        get_filename_component(name ${file} ${name_part})
        file(SIZE ${file} size)
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "{\"${name}\", std::string_view(\"${bytes}\", ${size})},\n")
    endforeach()
    file(GENERATE OUTPUT ${output} CONTENT "${entries}")
endfunction()
embed_files(built_in_scenarios.inc scenarios/*.toml NAME_WLE)
embed_files(built_in_experiments.inc experiments/*.toml NAME_WLE)
embed_files(built_in_rules.inc rules/*.toml NAME_WLE)
embed_files(built_in_maps.inc scenarios/maps/* NAME)

throng_layer(scenario
    USES
        throng::tracks
        throng::simulation
    HIDES
        throng::agents
        throng::bugs1991
        throng::dis_parameters
        throng::life
        tomlplusplus::tomlplusplus
)
target_include_directories(throng_scenario SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(version.cpp PROPERTIES
    COMPILE_DEFINITIONS THRONG_VERSION="${PROJECT_VERSION}")
throng_optimize(throng_scenario 1)
