find_package(CLI11 REQUIRED)

add_library(throng_commands OBJECT
    arguments.cpp
    cluster/launch.cpp
    describe.cpp
    dis.cpp
    experiments/experiment_flags.cpp
    experiments/fit.cpp
    experiments/ramp.cpp
    experiments/ramp_summary.cpp
    experiments/sweep.cpp
    experiments/sweep_row.cpp
    experiments/sweep_summary.cpp
    main.cpp
    measure.cpp
    parts.cpp
    preparation_flags.cpp
    render/render.cpp
    render/render_figure.cpp
    render/render_region.cpp
    render/render_source.cpp
    render/render_subject.cpp
    render/render_tracks.cpp
    run.cpp
    scenario_flags.cpp
    studio/studio.cpp
    terminal.cpp
    track_flags.cpp
)
target_include_directories(throng_commands PUBLIC .)
target_link_libraries(throng_commands PUBLIC throng::dis throng::report
    PRIVATE CLI11::CLI11 ${CMAKE_DL_LIBS})
throng_optimize(throng_commands g)

add_executable(throng_cli studio/studio_absent.cpp)
target_link_libraries(throng_cli PRIVATE throng_commands)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng)
install(TARGETS throng_cli COMPONENT program)

# The parts that parts.h finds are built on request, after the program. A new program removes them,
# so that it never meets those of an older one.
set(parts throng-mpi.so throng-studio throng-engine.txt)
add_custom_command(TARGET throng_cli PRE_LINK
    COMMAND ${CMAKE_COMMAND} -E rm -f ${parts} WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
function(throng_part target)
    add_dependencies(${target} throng_cli)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${PROJECT_BINARY_DIR}/throng)
    install(TARGETS ${target} DESTINATION lib/throng COMPONENT ${ARGV1} OPTIONAL)
endfunction()

if(THRONG_STUDIO)
    add_executable(throng_cli_studio studio/studio_present.cpp)
    target_link_libraries(throng_cli_studio PRIVATE throng_commands throng_page throng_server)
    set_target_properties(throng_cli_studio PROPERTIES OUTPUT_NAME throng-studio)
    throng_optimize(throng_cli_studio g)
    throng_part(throng_cli_studio program)
endif()

if(THRONG_MPI)
    add_library(throng_mpi MODULE cluster/mpi_module.cpp)
    target_include_directories(throng_mpi PRIVATE .)
    target_link_libraries(throng_mpi PRIVATE throng_options MPI::MPI_C)
    target_compile_definitions(throng_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
    set_target_properties(throng_mpi PROPERTIES PREFIX "" OUTPUT_NAME throng-mpi
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
    throng_part(throng_mpi mpi)
endif()
