if(NOT EMSCRIPTEN)
    # Never linked: this only lets ./dev lint read the sources.
    add_library(throng_wasm_sources OBJECT EXCLUDE_FROM_ALL engine.cpp fmt_once.cpp one_core.cpp)
    target_link_libraries(throng_wasm_sources PRIVATE throng::studio)
    if(THRONG_EXPORT)
        include(Engine.cmake)
    endif()
    return()
endif()

# Makes engine.wasm, and engine.js, which defines createEngine().
add_executable(engine engine.cpp fmt_once.cpp)
target_link_libraries(engine PRIVATE throng::studio)
set(exports reserve receive work answer_size answer drop_answer)
list(TRANSFORM exports PREPEND _engine_)
list(JOIN exports , exports)
target_link_options(engine PRIVATE
    --no-entry -sEXPORTED_FUNCTIONS=${exports}
    -sMODULARIZE=1 -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH=1 -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=2GB
    -sTOTAL_STACK=8MB)  # as on Linux
