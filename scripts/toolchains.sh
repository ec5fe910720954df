# shellcheck shell=bash disable=SC2154
# Other processors and compilers than this machine's own.

# Unpacks the engine's libraries for Arm, and tells CMake where. apt gets lists of its own for this,
# so the system gains no foreign architecture.
with_arm_libraries() {
    need "${arm_packages[@]}"
    local folder=$cache/arm
    options+=("THRONG_ARM_ROOT=$folder/root")
    [[ -f $folder/packages && $(<"$folder/packages") == "${arm_libraries[*]}" ]] && return
    rm -rf "$folder"
    mkdir -p "$folder"/{lists,archives}/partial
    touch "$folder/status"
    local package apt=(apt-get --quiet -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State=$folder" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder"
        -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=true)
    "${apt[@]}" update || echo "dev: some package lists could not be updated"
    "${apt[@]}" install --yes --download-only --no-install-recommends "${arm_libraries[@]}" ||
        fail "apt's sources have no packages for arm64; Debian's have"
    for package in "$folder"/archives/*.deb; do
        # The cross compiler brings its own C and C++ libraries.
        case ${package##*/} in libc6* | libgcc* | libstdc++* | linux-libc*) continue ;; esac
        dpkg-deb --extract "$package" "$folder/root"
    done
    # Some of their links name absolute paths.
    find "$folder/root" -type l -lname '/*' -printf '%l\0%p\0' |
        while read -rd '' target && read -rd '' link; do ln -sfn "$folder/root$target" "$link"; done
    echo "${arm_libraries[*]}" >"$folder/packages"
} </dev/null >&2

# The kernels' pragmas are what new compilers trip over, so one kernel is compiled for every target.
try_newest_compilers() {
    need_conda compilers "${compiler_packages[@]}"
    local prefix=$cache/compilers compiler pids=() pid
    for compiler in g++ clang++; do
        "$prefix/bin/$compiler" --version | sed -n 1p
        "$prefix/bin/$compiler" -std=c++20 -O1 -Wall -Wextra -Werror -Wno-missing-field-initializers \
            -I "$root/src" -isystem "$prefix/include" -DFMT_DEPRECATED_HEAVY_CORE \
            -DHWY_BROKEN_EMU128=1 -DHWY_COMPILE_ALL_ATTAINABLE \
            '-DHWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_SCALAR))' \
            -c "$root/src/throng/agents/rules/flee.cpp" -o /dev/null &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid" || fail "the kernel does not compile"; done
    echo "both compile the kernel"
}
