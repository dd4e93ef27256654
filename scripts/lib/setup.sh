# Installs the toolchain and builds. Sourced by the scripts one folder up; every message goes to stderr.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=${LOCKSTEP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lockstep}
preset=${LOCKSTEP_PRESET:-release}
build=$root/build/$preset
more_options=() # for CMake
micromamba_release=${LOCKSTEP_MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.4.0-0}

say() { printf 'lockstep: %s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null; }

# need_system_programs PROGRAM:PACKAGE...
# Installs the missing ones as root. Otherwise names the command that would, and returns 1.
need_system_programs() {
    local pair missing=()
    for pair in "$@"; do
        have "${pair%%:*}" || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    if [[ $(id -u) == 0 ]] && have apt-get; then
        say "installing ${missing[*]}"
        apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >&2
    else
        say "missing system packages. On Debian or Ubuntu: sudo apt-get install ${missing[*]}"
        return 1
    fi
}

# Sets `screen` to the words that give a command a screen of its own.
# shellcheck disable=SC2034
choose_screen() {
    if need_system_programs xvfb-run:xvfb xauth:xauth; then
        screen=(env QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24")
    else
        say "without Xvfb, windows are drawn off screen"
        screen=(env QT_QPA_PLATFORM=offscreen)
    fi
}

fetch_micromamba() {
    local advice="Install micromamba (https://mamba.readthedocs.io), mamba or conda, and try again."
    local url=$micromamba_release/micromamba-linux-64 download=$cache/bin/micromamba.download expected actual
    [[ $(uname -sm) == "Linux x86_64" ]] || fail "no package manager was found. $advice"
    need_system_programs curl:curl || fail "$advice"
    say "fetching $url"
    mkdir -p "$cache/bin"
    if ! expected=$(curl -fsSL "$url.sha256") || ! curl -fsSL -o "$download" "$url"; then
        rm -f "$download"
        fail "could not download micromamba. $advice"
    fi
    actual=$(sha256sum <"$download")
    if [[ ${actual:0:64} != "${expected:0:64}" ]]; then
        rm -f "$download"
        fail "the micromamba download does not match its checksum. $advice"
    fi
    chmod +x "$download"
    mv "$download" "$cache/bin/micromamba"
}

# Prints the path of micromamba, mamba or conda, fetching the first if there is none.
package_manager() {
    local name
    for name in micromamba mamba conda; do
        command -v "$name" && return
    done
    [[ -x $cache/bin/micromamba ]] || fetch_micromamba
    echo "$cache/bin/micromamba"
}

# environment NAME
# Prints the folder that holds scripts/env/NAME.yml, installing it first if need be. The folder is named
# after the file's contents, so checkouts share it and an edit makes a new one.
environment() (
    local file=$root/scripts/env/$1.yml digest prefix manager
    digest=$(sha256sum <"$file")
    prefix=$cache/$1-${digest:0:12}
    if [[ ! -e $prefix/.complete ]]; then
        mkdir -p "$cache" || fail "cannot write to $cache. Set LOCKSTEP_CACHE to a folder of yours."
        exec 9>"$cache/lock"
        flock 9
    fi
    if [[ ! -e $prefix/.complete ]]; then
        manager=$(package_manager) || exit 1
        say "installing packages into $prefix (once; this takes a few minutes)"
        rm -rf "$prefix"
        MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
            "$manager" env create --quiet --prefix "$prefix" --file "$file" >&2 </dev/null ||
            fail "the packages could not be installed; see the messages above."
        touch "$prefix/.complete"
    fi
    echo "$prefix"
)

# LOCKSTEP_CUDA, ON or OFF, decides. Without it, an NVIDIA driver does.
wants_cuda() {
    case ${LOCKSTEP_CUDA:-} in
    ON) return 0 ;;
    OFF) return 1 ;;
    "") have nvidia-smi || [[ -e /proc/driver/nvidia/version ]] ;;
    *) fail "LOCKSTEP_CUDA must be ON or OFF." ;;
    esac
}

# Puts the toolchain first on the PATH, and keeps the caller's compiler settings out of the build.
use_toolchain() {
    toolchain=$(environment environment) || exit 1
    unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH QT_PLUGIN_PATH
    export PATH=$toolchain/bin:$PATH CC=$toolchain/bin/gcc CXX=$toolchain/bin/g++ CMAKE_PREFIX_PATH=$toolchain
    export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    cuda_options=(-DLOCKSTEP_CUDA=OFF)
    if wants_cuda; then
        local cuda
        cuda=$(environment environment-cuda) || exit 1
        cuda_options=(-DLOCKSTEP_CUDA=ON "-DCMAKE_CUDA_COMPILER=$cuda/bin/nvcc" "-DCMAKE_CUDA_HOST_COMPILER=$CXX"
            "-DCUDAToolkit_ROOT=$cuda")
    fi
}

# build_target TARGET
# Configures when the toolchains or the checkout's place have changed, and is silent when there is nothing to do.
build_target() (
    # Only the build goes without it. Containers and clusters name the GPU's driver there, and the program's own
    # libraries come first anyway, by its RPATH.
    unset LD_LIBRARY_PATH
    local options=("${cuda_options[@]}" "${more_options[@]}")
    mkdir -p "$build" || fail "cannot write to $build."
    exec 9>"$build/lock"
    flock 9
    if [[ $(cat "$build/configured-for" 2>/dev/null) != "$toolchain $root ${options[*]}" ]]; then
        say "configuring"
        cmake --fresh -S "$root" -B "$build" --preset "$preset" "${options[@]}" >"$build/configure.log" 2>&1 ||
            { cat "$build/configure.log" >&2; fail "configuring failed."; }
        echo "$toolchain $root ${options[*]}" >"$build/configured-for"
    fi
    [[ $(ninja -C "$build" -n "$1" 2>&1) == *"no work to do"* ]] && exit 0
    say "building"
    ninja -C "$build" -j "$(nproc)" "$1" >&2 || fail "the build failed."
)
