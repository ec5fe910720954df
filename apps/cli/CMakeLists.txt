find_package(CLI11 REQUIRED)

add_executable(throng_cli
    arguments.cpp
    check.cpp
    info.cpp
    list.cpp
    main.cpp
    params.cpp
    render.cpp
    render_source.cpp
    render_subject.cpp
    run.cpp
    scenario_flags.cpp
    show.cpp
    terminal.cpp
)
set_target_properties(throng_cli PROPERTIES OUTPUT_NAME throng)
target_link_libraries(throng_cli PRIVATE throng::draw throng::io CLI11::CLI11)
# Reading the arguments takes no time to run, and twice as long to compile with full optimization.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O1)
install(TARGETS throng_cli)
