# throng_engine: the WebAssembly engine that `throng studio --export` puts into the page. It is this
# same project, in a build of its own under Emscripten.

find_program(THRONG_EMCMAKE emcmake REQUIRED)
set(studio ${PROJECT_SOURCE_DIR}/studio)
set(engine ${PROJECT_BINARY_DIR}/throng-engine.txt)

include(ExternalProject)
set(wasm ${PROJECT_BINARY_DIR}/wasm)
list(JOIN CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES | headers)
# Emscripten must not take the native compiler's flags. Debian's keeps its Node modules where only
# Debian's own Node looks.
set(environment ${CMAKE_COMMAND} -E env --unset=CFLAGS --unset=CXXFLAGS --unset=CPPFLAGS
    --unset=LDFLAGS --unset=CMAKE_ARGS NODE_PATH=/usr/share/nodejs)
ExternalProject_Add(throng_wasm
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${wasm}
    PREFIX ${wasm}/steps
    LIST_SEPARATOR |
    CONFIGURE_COMMAND ${environment} ${THRONG_EMCMAKE} ${CMAKE_COMMAND} <SOURCE_DIR>
        -G ${CMAKE_GENERATOR} -DCMAKE_BUILD_TYPE=Release
        -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
        -DTHRONG_HEADERS=${THRONG_BOOST_HEADERS}|${headers}
    BUILD_COMMAND ${environment} ${CMAKE_COMMAND} --build .
    BUILD_BYPRODUCTS ${wasm}/engine.js ${wasm}/engine.wasm
    BUILD_ALWAYS ON
    USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "")
add_custom_command(OUTPUT ${engine}
    COMMAND ${THRONG_NODE} ${studio}/scripts/pack-engine.js ${wasm}/engine.js ${wasm}/engine.wasm
        ${engine}
    DEPENDS ${wasm}/engine.js ${wasm}/engine.wasm ${studio}/scripts/pack-engine.js throng_cli
    COMMENT "Packing the WebAssembly engine"
    VERBATIM)
add_custom_target(throng_engine ALL DEPENDS ${engine})
add_dependencies(throng_engine throng_wasm throng_cli_studio)
install(FILES ${engine} DESTINATION lib/throng COMPONENT program OPTIONAL)
