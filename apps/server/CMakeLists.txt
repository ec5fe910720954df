find_path(THRONG_BOOST_HEADERS boost/beast/websocket.hpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)

add_library(throng_beast INTERFACE)
target_include_directories(throng_beast SYSTEM INTERFACE ${THRONG_BOOST_HEADERS})
target_link_libraries(throng_beast INTERFACE Threads::Threads)

add_library(throng_server STATIC
    browser.cpp engine_thread.cpp gate.cpp embedded_files.cpp native_engine.cpp page.cpp server.cpp)
target_include_directories(throng_server PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(throng_server
    PUBLIC throng::io
    PRIVATE throng::studio throng_beast nlohmann_json::nlohmann_json PNG::PNG)
throng_optimize(throng_server 1)

# throng_page: the page, built from its sources and embedded.
find_program(THRONG_NODE node REQUIRED)
find_program(THRONG_NPM npm REQUIRED)
set(studio ${PROJECT_SOURCE_DIR}/studio)
set(page ${PROJECT_BINARY_DIR}/studio/page.html)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${studio}/src/* ${studio}/scripts/*)
add_custom_command(OUTPUT ${page}
    COMMAND bash ${PROJECT_SOURCE_DIR}/scripts/npm_install.sh
    COMMAND ${THRONG_NPM} run --silent build -- ${page}
    DEPENDS ${page_sources} ${studio}/index.html ${studio}/package-lock.json ${studio}/tsconfig.json
    WORKING_DIRECTORY ${studio}
    COMMENT "Building the studio's page"
    VERBATIM)

configure_file(blank_page.cpp.in blank_page.cpp @ONLY)
add_library(throng_page STATIC ${CMAKE_CURRENT_BINARY_DIR}/blank_page.cpp)
target_include_directories(throng_page PRIVATE ${PROJECT_SOURCE_DIR}/apps)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/blank_page.cpp PROPERTIES
    OBJECT_DEPENDS ${page})
# A compiler's cache may not see into the embedded file.
set_target_properties(throng_page PROPERTIES CXX_COMPILER_LAUNCHER "")
