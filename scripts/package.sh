# shellcheck shell=bash disable=SC2034,SC2154
# ./dev package: the studio as one file, a .deb and a wheel, and the check of the last two.

packages=$root/build/packages

# Sets $wheel_bin to a folder with the wheel's tools, and a Python of the same version as the user's.
need_wheel_tools() {
    if [[ $toolchain != system || -n ${THRONG_NO_INSTALL:-} ]]; then
        wheel_bin=$(dirname "$(command -v auditwheel)") || fail "auditwheel is not on the PATH"
        return
    fi
    local version
    version=$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")' 2>/dev/null) ||
        version=3.11
    wheel_bin=$cache/wheel/bin
    need_conda wheel "python=$version" "${wheel_packages[@]}"
}

make_deb() {
    cpack --config "$root/build/portable/CPackConfig.cmake" -B "$root/build/portable/deb"
    mv "$root"/build/portable/deb/*.deb "$packages"
}

make_wheel() {
    need_wheel_tools
    # With the portable build's flags, ccache has the layers already.
    local option options=("build-dir=$root/build/wheel") plain=$root/build/wheel/plain
    for option in CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER THRONG_WERROR; do
        options+=("cmake.define.$option=$(
            sed -n "s/^$option:[A-Z]*=//p" "$root/build/portable/CMakeCache.txt"
        )")
    done
    rm -rf "$plain"
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs "$wheel_bin/python" -m pip wheel "$root" --no-deps --no-index \
        --no-build-isolation --wheel-dir "$plain" "${options[@]/#/--config-settings=}"
    # This copies in the libraries that it links, so that it installs on any newer Linux.
    PATH=$PATH:$wheel_bin "$wheel_bin/auditwheel" repair --wheel-dir "$packages" "$plain"/*.whl
}

# expect WHAT ACTUAL EXPECTED
expect() {
    [[ -n $2 && $2 == "$3" ]] || fail "$1 gives '$2', and the build in the checkout '$3'"
    echo "$1: passed"
}

hash_from() {
    "$1" run "$2" --steps 50 --json | jq --raw-output .hash
}

hash_from_wheel() {
    venv/bin/python -I -c "import throng
sim = throng.Simulation('$1')
sim.step(50)
print(sim.hash)"
}

# Installs both into an empty folder, and runs them there.
check_packages() (
    need jq
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    cd "$folder" || exit
    built=$root/build/portable/throng

    "$wheel_bin/python" -m venv --system-site-packages venv
    venv/bin/python -m pip install --quiet --no-index "$packages"/*.whl
    for scenario in fish-school rout; do
        expect "$scenario from the wheel" "$(hash_from_wheel "$scenario")" \
            "$(hash_from "$built" "$scenario")"
    done
    # Its units are in PROJ's database, which is no library, and so is easily left out.
    cp "$root/tests/cases/terrain/cells_ft_heights_m.tif" .
    printf '%s\n' 'terrain.heights = "cells_ft_heights_m.tif"' 'species.walker.count = 9' >hill.toml
    expect "a GeoTIFF from the wheel" "$(hash_from_wheel hill.toml)" "$(hash_from "$built" hill.toml)"

    $has_deb || return 0
    apt-get install --simulate --quiet "$packages"/*.deb >/dev/null
    dpkg-deb --extract "$packages"/*.deb deb
    for scenario in fish-school rout; do
        expect "$scenario from the .deb" "$(hash_from deb/usr/bin/throng "$scenario")" \
            "$(hash_from "$built" "$scenario")"
    done
    deb/usr/bin/throng studio --export studio.html >/dev/null
    expect "the studio from the .deb" "$(sha256sum <studio.html)" \
        "$(sha256sum <"$packages/throng-studio.html")"
)

package() {
    (($# == 0)) || fail "package takes no argument"
    preset=portable
    with_export
    has_emscripten || fail "packages hold the studio; install Emscripten, or use emsdk"
    build throng_engine throng_library
    rm -rf "$packages"
    mkdir -p "$packages"
    "$root/build/portable/throng" studio --export "$packages/throng-studio.html"

    has_deb=false
    if [[ $toolchain == system ]] && command -v dpkg >/dev/null; then
        has_deb=true
        need "${deb_packages[@]}"
        make_deb
    else
        echo "dev: the .deb is left out, since it needs Debian's or Ubuntu's own libraries" >&2
    fi
    make_wheel
    check_packages
    du --human-readable "$packages"/*
}
