# Groups each target's sources into the units that are compiled, and gives kernels their SIMD targets.
#
# Sources are short and share their headers, so with THRONG_UNIFY a target is one unit, which takes a
# fraction of the time to compile and to lint. CMake's own UNITY_BUILD writes absolute paths, with
# which ccache cannot serve another clone, and names its files so that Clang's analyzer skips what
# they include. It does read a UnifiedSource*.

# Kernels take the longest, so they are cut into several units, for several cores.
set(throng_kernels_a_unit 6)

# Sets `kind` to "kernel" if Highway includes SOURCE again for each SIMD target, else to "plain"; and
# `alone` to whether it must be a unit by itself.
function(throng_classify target source)
    set(kind plain PARENT_SCOPE)
    set(alone TRUE PARENT_SCOPE)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} generated)
    if(generated OR NOT source MATCHES "\\.cpp$")
        return()
    endif()
    file(STRINGS ${source} mark REGEX "^#define THRONG_KERNEL_FILE" LIMIT_COUNT 1)
    if(mark)
        set(kind kernel PARENT_SCOPE)
    endif()
    foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
        get_source_file_property(own_flags ${source} TARGET_DIRECTORY ${target} ${property})
        if(own_flags)
            return()
        endif()
    endforeach()
    if(THRONG_UNIFY)
        set(alone FALSE PARENT_SCOPE)
    endif()
endfunction()

# Adds to `units` one of KIND for the sources in ARGN, and writes it if there are several.
function(throng_add_unit target kind)
    set(unit ${ARGN})
    list(LENGTH unit count)
    if(count GREATER 1)
        get_target_property(binary_dir ${target} BINARY_DIR)
        list(GET unit 0 first)
        cmake_path(GET first STEM first)
        set(unit ${binary_dir}/units/UnifiedSource_${target}.cpp)
        set(text "")
        if(kind STREQUAL "kernel")
            set(unit ${binary_dir}/units/UnifiedSource_${target}_${first}.cpp)
            cmake_path(RELATIVE_PATH unit BASE_DIRECTORY ${PROJECT_BINARY_DIR} OUTPUT_VARIABLE own)
            set(text "#define HWY_TARGET_INCLUDE \"${own}\"\n")
        endif()
        foreach(source IN LISTS ARGN)
            cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
            if(kind STREQUAL "kernel")
                string(APPEND text "#undef THRONG_KERNEL_FILE\n")
            endif()
            string(APPEND text "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
        endforeach()
        file(CONFIGURE OUTPUT ${unit} CONTENT "${text}")
        set_source_files_properties(${unit} TARGET_DIRECTORY ${target} PROPERTIES
            INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR}"
            # GCC takes an included source for a header, where a file's own types would be a fault.
            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()
    # No other source sees the choice, so builds with other targets share all the rest through ccache.
    if(unit AND kind STREQUAL "kernel")
        set_property(SOURCE ${unit} TARGET_DIRECTORY ${target} APPEND
            PROPERTY COMPILE_DEFINITIONS ${simd_definitions})
        set_property(SOURCE ${unit} TARGET_DIRECTORY ${target} APPEND
            PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> -UHWY_COMPILE_ONLY_SCALAR)
    endif()
    set(units ${units} ${unit} PARENT_SCOPE)
endfunction()

function(throng_unify_target target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(source_dir ${target} SOURCE_DIR)
    set(units "")
    set(plain "")
    set(kernel "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${source_dir} NORMALIZE)
        throng_classify(${target} ${source})
        if(alone)
            throng_add_unit(${target} ${kind} ${source})
        else()
            list(APPEND ${kind} ${source})
        endif()
        list(LENGTH kernel count)
        if(count EQUAL throng_kernels_a_unit)
            throng_add_unit(${target} kernel ${kernel})
            set(kernel "")
        endif()
    endforeach()
    throng_add_unit(${target} kernel ${kernel})
    throng_add_unit(${target} plain ${plain})
    set_target_properties(${target} PROPERTIES SOURCES "${units}")
endfunction()

# Does so for each target in and below DIRECTORY. Call it last, when all sources have their flags.
function(throng_unify directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
            throng_unify_target(${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        throng_unify(${child})
    endforeach()
endfunction()
