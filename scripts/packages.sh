# shellcheck shell=bash disable=SC2034
# What ./dev needs from Debian or Ubuntu. environment.yml names the same from conda-forge.

program_packages=(
    cmake g++ ninja-build pkg-config
    libcairo2-dev libcli11-dev libfast-float-dev libfmt-dev libhdf5-dev libhwy-dev libpango1.0-dev
    libpng-dev libtbb-dev libtiff-dev libtomlplusplus-dev nlohmann-json3-dev zlib1g-dev
    ffmpeg fonts-dejavu-core
)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev)
bench_packages=(libfftw3-dev)
format_packages=(clang-format-19)
lint_packages=(clang-tidy-19 jq shellcheck)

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
