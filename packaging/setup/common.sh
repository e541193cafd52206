# shellcheck shell=bash
# What the set-up scripts share. They talk on standard error, and only when there is something to do, so that
# standard output belongs to the program that runs afterwards.

set -euo pipefail
shopt -s inherit_errexit

root=$(dirname "$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")")

# Downloads are shared by all checkouts. packaging/cmake/LibTorch.cmake looks here too.
downloads=${XDG_CACHE_HOME:-$HOME/.cache}/pitchlens-setup

export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

say() {
    printf 'pitchlens: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

# Waits until no other set-up is downloading. The lock lasts as long as the calling script.
lock_downloads() {
    mkdir -p "$downloads"
    exec 9>"$downloads/lock"
    flock 9
}

# One job for each core, as far as memory allows: compiling against LibTorch takes up to 1.5 GB.
build_jobs() {
    awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 1500000); print fit < 1 ? 1 : fit < cores ? fit : cores }' \
        /proc/meminfo
}

cache_has() {
    grep -qsxF "$1" build/CMakeCache.txt
}

# build PRESET TARGET...: configures build/ if it was not made from this preset and LibTorch, and builds.
build() (
    local preset=$1 libtorch wanted stamp=build/setup-stamp
    shift
    libtorch=$("$root/packaging/setup/libtorch")
    cd "$root"
    exec >&2 8<.
    flock 8
    wanted="$preset $libtorch $root $(cksum <CMakePresets.json)"
    if [[ ! -f build/build.ninja || ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
        say "building in $root/build; the first time takes some minutes"
        # CMake refuses a folder that was moved, and Ninja would not notice another LibTorch's older headers.
        if ! cache_has "CMAKE_HOME_DIRECTORY:INTERNAL=$root" || ! cache_has "PITCHLENS_LIBTORCH:PATH=$libtorch"; then
            rm -rf build/{CMakeCache.txt,CMakeFiles,.ninja_deps}
        fi
        cmake --preset "$preset" --log-level=WARNING -DPITCHLENS_LIBTORCH="$libtorch"
        echo "$wanted" >"$stamp"
    fi
    cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}" --target "$@" |
        sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d'
)
