# shellcheck shell=bash disable=SC2034,SC2154
# What ./dev needs from Debian or Ubuntu. environment.yml names the same from conda-forge.

program_packages=(
    ccache cmake g++ ninja-build pkg-config
    libboost-dev libboost-filesystem-dev libcairo2-dev libcli11-dev libfast-float-dev libfmt-dev libgeotiff-dev
    libhdf5-dev libhwy-dev libpango1.0-dev libpng-dev libproj-dev libsqlite3-dev libtbb-dev
    libtiff-dev libtomlplusplus-dev libzip-dev nlohmann-json3-dev zlib1g-dev
    libhowardhinnant-date-dev
    ffmpeg fonts-dejavu-core
)
studio_packages=(xdg-utils)
export_packages=(emscripten)
mpi_packages=(libopenmpi-dev openmpi-bin)
firefox_packages=(firefox-esr)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev)
# Programs that judge the results of DIS, and Life's files.
judge_packages=(gdal-bin golly proj-bin tshark)
# To build the Python package and to test it.
binding_packages=(
    pybind11-dev python3-dev python3-distributed python3-h5py python3-numpy python3-pandas
    python3-pytest
)
bench_packages=(libfftw3-dev)
deb_packages=(dpkg-dev file)
sanitize_packages=(clang-22 libclang-rt-22-dev)
format_packages=(clang-format-22)
lint_packages=(clang-tidy-22 clang-tools-22 jq shellcheck)
arm_packages=(g++-aarch64-linux-gnu qemu-user)
arm_libraries=(
    libfast-float-dev libfmt-dev libhwy-dev libtbb-dev libtomlplusplus-dev zlib1g-dev
    libhowardhinnant-date-dev "${test_packages[@]}"
)
# For lint and bench, from conda-forge: Debian has no ruff, and peers race in their newest versions.
python_packages=('python>=3.11' mypy numpy pandas-stubs ruff scipy scipy-stubs)
# For bench --peers: builds for the processor, and without MPI, which would listen on the network.
# Mesa imports networkx without asking for it.
peer_packages=('hoomd=*=cpu*' 'lammps>=2025=cpu*nompi*' 'mesa>=3.2' networkx numba)
# For package: Debian has no scikit-build-core.
wheel_packages=(auditwheel numpy pandas patchelf pip pybind11 scikit-build-core)
# For compilers: conda-forge has the newest.
compiler_packages=(clangxx fmt gxx libhwy)

# What outlives a checkout: Python tools, and the records of lint.
cache=${XDG_CACHE_HOME:-${HOME:-$root/build}/.cache}/throng

# Sets $toolchain to the active conda environment if that is throng's, else to "system".
choose_toolchain() {
    toolchain=system
    [[ -n ${CONDA_PREFIX:-} ]] || return 0
    if compgen -G "$CONDA_PREFIX/conda-meta/rapidcheck-*.json" >/dev/null; then
        toolchain=$CONDA_PREFIX
    elif [[ -z ${THRONG_NO_INSTALL:-} ]]; then
        # CMake searches PATH, and would mix that environment's libraries with the system's.
        PATH=$(tr : '\n' <<<"$PATH" | grep -vF "$CONDA_PREFIX/" | paste -sd:)
    fi
}

cannot_install() {
    fail "$1

This gives the same tools on any Linux, without root:
    conda env create -f environment.yml && conda activate throng
If you have installed them in another way, set THRONG_NO_INSTALL=1."
}

# need PACKAGE...: installs those that are missing.
need() {
    [[ $toolchain == system && -z ${THRONG_NO_INSTALL:-} ]] || return 0
    command -v apt-get >/dev/null || cannot_install "this system has no apt-get to install with."

    local installed package missing=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n')
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "dev: installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null || ! sudo true; then
            cannot_install "installing needs root: apt-get install ${missing[*]}"
        fi
        apt=(sudo "${apt[@]}")
    fi
    local install=("${apt[@]}" install --yes --no-install-recommends "${missing[@]}")
    # A new system has no package lists, and old lists name files that are gone.
    if apt-cache show "${missing[@]}" 2>/dev/null | grep '^Filename:' >/dev/null && "${install[@]}"
    then
        return 0
    fi
    "${apt[@]}" update || echo "dev: some package lists could not be updated"
    "${install[@]}" ||
        cannot_install "apt-get failed. These packages need Debian 12 or Ubuntu 24.04, or later."
} </dev/null >&2

# Node is often installed in another way, and NodeSource's package conflicts with Debian's npm.
need_node() {
    command -v npm >/dev/null || need nodejs npm
    node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ||
        fail "the studio needs Node 18 or later on the PATH"
}

has_emscripten() {
    command -v emcmake >/dev/null
}

# A cluster's own MPI, which knows its network and its scheduler, is used as it is.
has_mpi() {
    mpicc -E -x c - <<<'#include <mpi.h>' &>/dev/null
}

# The same names as in studio/tests/support/browser.ts.
has_chromium() {
    [[ -n ${THRONG_CHROMIUM:-} || -n $(command -v chromium chromium-browser google-chrome) ]]
}

need_chromium() {
    has_chromium && return
    if grep -qsx ID=ubuntu /etc/os-release; then need chromium-browser; else need chromium; fi
}

# need_conda NAME PACKAGE...: keeps these from conda-forge in the folder $cache/NAME.
need_conda() {
    local prefix=$cache/$1 packages=("${@:2}") tool
    [[ -f $prefix/packages && $(<"$prefix/packages") == "${packages[*]}" ]] && return
    for tool in micromamba mamba conda; do
        command -v "$tool" >/dev/null || continue
        echo "dev: installing ${packages[*]} from conda-forge"
        rm -rf "$prefix"
        "$tool" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
            "${packages[@]}"
        echo "${packages[*]}" >"$prefix/packages"
        return
    done
    fail "this command takes tools from conda-forge, and needs micromamba, mamba or conda"
}

# need_python: sets $python_bin to a folder with python, ruff and mypy, which it installs if need be.
need_python() {
    if [[ $toolchain != system || -n ${THRONG_NO_INSTALL:-} ]]; then
        python_bin=$(dirname "$(command -v ruff)") || fail "ruff is not on the PATH"
        return
    fi
    python_bin=$cache/python/bin
    need_conda python "${python_packages[@]}"
}

# need_peers: sets $python_bin to a folder with a python that has the peers of bench --peers.
need_peers() {
    if [[ -n ${THRONG_NO_INSTALL:-} ]]; then
        python_bin=$(command -v python) || fail "python is not on the PATH"
        python_bin=${python_bin%/*}
        return
    fi
    python_bin=$cache/peers/bin
    need_conda peers "${peer_packages[@]}"
}
