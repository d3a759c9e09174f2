# shellcheck shell=bash
# What the scripts here share: packages, and builds outside the source.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev make autoconf automake pkg-config libevent-dev libssl-dev
    libsqlite3-dev libjansson-dev liblua5.4-dev libpcap-dev libpng-dev libjpeg-dev zlib1g-dev
    libicu-dev)
osmesa_package=libosmesa6-dev
egl_packages=(libegl-dev libopengl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri)
# shellcheck disable=SC2034 # the callers'
test_packages=(libcmocka-dev clang-format clang-tidy shellcheck lua-check mandoc sqlite3 jq procps
    node-typescript eslint chromium python3-junitparser cmark-gfm bash-completion git libegl-dev
    locales mariadb-server unzip zip)

say() {
    echo "$(basename "$0"): $*" >&2
}

is_installed() {
    # A package can also be a name that another provides, such as pkg-config.
    dpkg-query -W -f '${db:Status-Status} ,${Package}, ${Provides},\n' 2>/dev/null |
        grep -E "^installed .*[, ]$1[, ]" >/dev/null
}

not_installed() {
    local package
    for package in "$@"; do
        is_installed "$package" || echo "$package"
    done
}

is_installable() {
    apt-get install --simulate "$1" >/dev/null 2>&1
}

# What drawing still needs: nothing if OSMesa or EGL is there, or else OSMesa while Debian has it.
drawing_packages() {
    if is_installed "$osmesa_package" || [ -z "$(not_installed "${egl_packages[@]}")" ]; then
        return
    elif is_installable "$osmesa_package"; then
        echo "$osmesa_package"
    else
        not_installed "${egl_packages[@]}"
    fi
}

# install_packages [PACKAGE...]: those that the build needs, and these.
install_packages() {
    local wanted=("${build_packages[@]}" "$@") missing as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "this is not Debian, so install your distribution's counterparts of: ${wanted[*]}," \
            "and $osmesa_package or else ${egl_packages[*]}"
        return
    fi
    mapfile -t missing < <(not_installed "${wanted[@]}" && drawing_packages)
    [ "${#missing[@]}" -gt 0 ] || return 0

    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || {
            say "there is no sudo; as root, run: apt-get install ${missing[*]}"
            exit 3
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || say "could not refresh the package lists"

    # Only fresh lists can say whether there is an OSMesa.
    mapfile -t missing < <(not_installed "${wanted[@]}" && drawing_packages)
    say "installing ${missing[*]}"
    mkdir -p "$top/build"
    quietly "$top/build/apt.log" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
    local log=$1
    shift
    "$@" >"$log" 2>&1 || {
        cat "$log" >&2
        exit 3
    }
}

# configure_build NAME [ARGUMENT...]: makes build/NAME ready for make.
configure_build() {
    local folder=$top/build/$1
    shift
    mkdir -p "$folder"
    [ -x "$top/configure" ] || quietly "$folder/autoreconf.log" autoreconf -i "$top"
    [ -f "$folder/Makefile" ] || (cd "$folder" && quietly configure.log ../../configure "$@")
}
