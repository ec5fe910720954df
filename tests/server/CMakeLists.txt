find_package(nlohmann_json REQUIRED)
throng_tests(server
    SOURCES command_test.cpp requests_test.cpp sockets_test.cpp ../support/loopback.cpp
    USES nlohmann_json::nlohmann_json test_sandbox throng_server)
if(NOT THRONG_EXPORT)
    return()  # The sources above can still be linted.
endif()
add_dependencies(test_server throng_engine)

# Playwright's tests in FOLDER of studio/: one ctest test for each file, named PREFIX.topic.
function(throng_playwright_tests label prefix folder config)
    add_custom_target(test_${label} DEPENDS throng_engine)
    set(studio ${PROJECT_SOURCE_DIR}/studio)
    file(GLOB specs CONFIGURE_DEPENDS RELATIVE ${studio} ${studio}/${folder}/*.spec.ts)
    foreach(spec IN LISTS specs)
        get_filename_component(topic ${spec} NAME_WE)
        add_test(NAME ${prefix}.${topic} WORKING_DIRECTORY ${studio}
            COMMAND ${THRONG_NODE} node_modules/.bin/playwright test --config ${config} ${spec}
                --output ${PROJECT_BINARY_DIR}/tests/${label}/${topic})
        set_tests_properties(${prefix}.${topic} PROPERTIES LABELS ${label} ENVIRONMENT
            "THRONG_PROGRAM=$<TARGET_FILE:throng_cli>;PLAYWRIGHT_JUNIT_OUTPUT_NAME=${label}-${topic}.xml")
    endforeach()
endfunction()
throng_playwright_tests(page Page tests playwright.config.ts)
set_tests_properties(Page.firefox PROPERTIES SKIP_REGULAR_EXPRESSION "1 skipped")
throng_playwright_tests(logic Logic tests/logic tests/logic/playwright.config.ts)
