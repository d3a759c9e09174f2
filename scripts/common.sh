# shellcheck shell=bash
# What scripts/run and scripts/test share: packages, and builds outside the source.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev make autoconf automake pkg-config libevent-dev libssl-dev
    libsqlite3-dev libjansson-dev libosmesa6-dev libpcap-dev libpng-dev libjpeg-dev zlib1g-dev)

say() {
    echo "$(basename "$0"): $*" >&2
}

is_installed() {
    # A package can also be a name that another provides, such as pkg-config.
    dpkg-query -W -f '${db:Status-Status} ,${Package}, ${Provides},\n' 2>/dev/null |
        grep -E "^installed .*[, ]$1[, ]" >/dev/null
}

# install_packages [PACKAGE...]: those that the build needs, and these.
install_packages() {
    local wanted=("${build_packages[@]}" "$@") missing=() as_root=() package
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "this is not Debian, so install your distribution's counterparts of: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    [ "${#missing[@]}" -gt 0 ] || return 0

    say "installing ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || {
            say "there is no sudo; as root, run: apt-get install ${missing[*]}"
            exit 3
        }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || say "could not refresh the package lists"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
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
