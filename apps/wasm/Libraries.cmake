# The layers' libraries under Emscripten, where each is used through its headers alone.

# Exceptions are WebAssembly's own, which cost nothing until one is thrown.
add_compile_options(-msimd128 -fwasm-exceptions -Wno-pragma-clang-attribute)
add_link_options(-fwasm-exceptions)

# The native build names the folders that hold the headers. Those also hold the system's C library,
# which must stay out of sight, so each library's folder is linked into one of this build's own.
set(THRONG_HEADERS /usr/include CACHE STRING "Folders with the libraries' headers")
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(folder boost date fast_float fmt hwy nlohmann toml++)
    unset(parent)
    find_path(parent ${folder} PATHS ${THRONG_HEADERS}
        REQUIRED NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    file(CREATE_LINK ${parent}/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers} ${CMAKE_CURRENT_LIST_DIR}/stand_ins)
add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)

# The layers ask for their packages as ever, and find these.
list(PREPEND CMAKE_MODULE_PATH ${PROJECT_BINARY_DIR}/packages)
foreach(target date::date FastFloat::fast_float fmt::fmt hwy::hwy nlohmann_json::nlohmann_json
        Iconv::Iconv tomlplusplus::tomlplusplus ZLIB::ZLIB)
    add_library(${target} INTERFACE IMPORTED)
    string(REGEX REPLACE "::.*" "" package ${target})
    file(CONFIGURE OUTPUT packages/Find${package}.cmake CONTENT "set(${package}_FOUND TRUE)\n")
endforeach()
