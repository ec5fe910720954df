find_package(nlohmann_json REQUIRED)
add_library(test_sandbox STATIC sandbox.cpp)
target_link_libraries(test_sandbox PUBLIC throng::io GTest::gmock PRIVATE throng_test_support)
add_dependencies(test_sandbox throng_cli)

throng_tests(cli
    SOURCES
        battle_test.cpp
        bugs_test.cpp
        cluster_test.cpp
        commands_test.cpp
        dis_test.cpp
        fit_test.cpp
        life_test.cpp
        lost_work_test.cpp
        measure_test.cpp
        ramp_test.cpp
        real_ground_test.cpp
        render_test.cpp
        report_reference_test.cpp
        report_test.cpp
        right_answers_test.cpp
        run_test.cpp
        scripts_test.cpp
        studies_test.cpp
        sweep_folder_test.cpp
        sweep_test.cpp
    USES
        nlohmann_json::nlohmann_json
        test_sandbox
        throng::dis
        throng::report
)

# The tests give mpirun options that only Open MPI knows, and are skipped without it.
set(mpirun "")
if(THRONG_MPI)
    add_dependencies(test_cli throng_mpi)
    execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE mpirun_version)
    if(mpirun_version MATCHES "Open ?(MPI|RTE)")
        set(mpirun ${MPIEXEC_EXECUTABLE})
    endif()
endif()
target_compile_definitions(test_cli PRIVATE THRONG_MPIRUN="${mpirun}")
