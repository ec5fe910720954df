find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# NO_EXTRAS leaves out link-time optimization, which has nothing to gain here.
pybind11_add_module(throng_python NO_EXTRAS
    bindings/arguments.cpp
    bindings/bridge.cpp
    bindings/fit.cpp
    bindings/given_tracks.cpp
    bindings/module.cpp
    bindings/simulation.cpp
    bindings/sweep.cpp
    bindings/tracks.cpp
)
target_link_libraries(throng_python PRIVATE throng::report)
throng_optimize(throng_python 1)

# With this folder on PYTHONPATH, the package is used where it was built.
set(package ${CMAKE_CURRENT_BINARY_DIR}/throng)
set_target_properties(throng_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS throng/*.py throng/*.pyi throng/py.typed)
foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

# pyproject.toml adds the Python sources.
install(TARGETS throng_python LIBRARY DESTINATION throng COMPONENT python EXCLUDE_FROM_ALL)
# A wheel brings PROJ, and so also its database.
find_file(THRONG_PROJ_DATABASE proj.db PATH_SUFFIXES share/proj REQUIRED)
install(FILES ${THRONG_PROJ_DATABASE} DESTINATION throng COMPONENT python EXCLUDE_FROM_ALL)

if(THRONG_TESTS)
    add_custom_target(test_python DEPENDS throng_python throng_cli)
    # One ctest test for each file.
    file(GLOB tests CONFIGURE_DEPENDS tests/test_*.py)
    foreach(test IN LISTS tests)
        string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" topic ${test})
        add_test(NAME Python.${topic} COMMAND Python::Interpreter -B -m pytest ${test}
            --junitxml ${CMAKE_CURRENT_BINARY_DIR}/reports/${topic}.xml)
        set_tests_properties(Python.${topic} PROPERTIES LABELS python ENVIRONMENT
            "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};THRONG_PROGRAM=$<TARGET_FILE:throng_cli>")
    endforeach()
endif()
