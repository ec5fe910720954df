# shellcheck shell=bash disable=SC2154
# Configuring and building with the presets of CMakePresets.json.

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# With relative paths, ccache serves one clone or preset what another has compiled. By the compiler's
# own list of headers, it need not run the preprocessor first.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} CCACHE_DEPEND=1

# The options that add the targets which this command needs. They stay on in the build folder, which
# is harmless: each command names its targets, and none of these changes how another is compiled.
options=()

with_studio() {
    need_node
    need "${studio_packages[@]}"
    options+=(THRONG_STUDIO=ON)
}

# Emscripten may be missing where apt is not in use.
with_export() {
    with_studio
    need "${export_packages[@]}"
    if has_emscripten; then options+=(THRONG_EXPORT=ON); fi
}

with_mpi() {
    has_mpi || need "${mpi_packages[@]}"
    if has_mpi; then options+=(THRONG_MPI=ON); fi
}

# Also sets $binding_python. Debian's packages serve Debian's Python, and another may come first on
# the PATH.
with_python() {
    binding_python=/usr/bin/python3
    need "${binding_packages[@]}"
    if [[ $toolchain != system || -n ${THRONG_NO_INSTALL:-} ]]; then
        binding_python=$(command -v python3) || fail "python3 is not on the PATH"
    fi
    options+=(THRONG_PYTHON=ON "Python_EXECUTABLE=$binding_python")
}

with_tests() {
    need "${test_packages[@]}"
    options+=(THRONG_TESTS=ON)
}

with_every_source() {
    with_tests
    with_studio
    with_mpi
    with_python
    need "${bench_packages[@]}"
    options+=(THRONG_BENCH=ON)
}

# Runs CMake for $preset, unless its folder has the options already.
configure() {
    local folder=$root/build/$preset launcher='' option current=true
    need "${program_packages[@]}"
    case $preset in
        dev) with_every_source ;;
        sanitize)
            need "${sanitize_packages[@]}" "${test_packages[@]}"
            CXX=$(clang_tool clang++)
            export CXX
            ;;
    esac
    if command -v ccache >/dev/null; then launcher=ccache; fi
    # Newer Emscriptens do not search the PATH for it.
    EM_COMPILER_WRAPPER=$(command -v ccache || true)
    export EM_COMPILER_WRAPPER
    options+=("CMAKE_CXX_COMPILER_LAUNCHER=$launcher" "THRONG_WERROR=${THRONG_WERROR:-OFF}")

    # CMake's cache holds the paths of the checkout, the compiler and the libraries.
    local origin="$root $toolchain ${CXX:-}"
    if [[ -f $folder/origin && $(<"$folder/origin") != "$origin" ]]; then
        rm -rf "$folder/CMakeCache.txt" "$folder/CMakeFiles" "$folder/build.ninja" "$folder/wasm"
    fi
    mkdir -p "$folder"
    echo "$origin" >"$folder/origin"

    [[ $folder/build.ninja -nt $root/CMakePresets.json ]] || current=false
    for option in "${options[@]}"; do
        grep -qsx "${option%%=*}:[A-Z]*=${option#*=}" "$folder/CMakeCache.txt" || current=false
    done
    $current || (cd "$root" && cmake --preset "$preset" "${options[@]/#/-D}")
}

# build TARGET...: standard input and output stay free for the program that runs next.
build() {
    configure
    cmake --build "$root/build/$preset" --parallel "$jobs" --target "$@"
} </dev/null >&2

# bench_scenarios [PART]...: the last release is built from the repository's history.
bench_scenarios() {
    local commit=dbba171
    local released=$root/build/released-$commit
    if [[ ! -x $released/build/release/throng ]]; then
        mkdir -p "$released"
        git -C "$root" archive "$commit" | tar -x -C "$released"
        (cd "$released" && CCACHE_BASEDIR=$released THRONG_PRESET=release THRONG_WERROR=OFF ./dev build)
    fi
    build throng_cli
    need_python >&2
    "$python_bin/python" "$root/bench/scenarios.py" "$built/throng" \
        "$released/build/release/throng" "$released/scenarios" "$@"
}
