#!/usr/bin/env bash
# What "make install" leaves, and what configure says when it cannot go on.
# shellcheck source=tests/support/tap.sh
. "$SOURCE_DIR/tests/support/tap.sh"

# make_in_build TARGET: into ./usr.
make_in_build() {
    MAKEFLAGS='' make -s -C "$(dirname "$(command -v portalstorm)")" "$1" prefix="$PWD/usr" >/dev/null
}

an_installation_that_was_moved_finds_its_own_scenarios() {
    make_in_build install
    mv usr moved
    sed -i 's/"demo"/"installed-demo"/' moved/share/portalstorm/scenarios/demo.json
    expect_exit 0 moved/bin/portalstorm run demo --virtual-time --clients 3
    expect_text stdout installed-demo
    expect_exit 0 moved/bin/portalstorm-lab --help
    expect_text moved/share/man/man1/portalstorm.1 SYNOPSIS
    expect_text moved/share/bash-completion/completions/portalstorm 'complete -F'
}

the_program_is_hardened() {
    readelf --wide --dynamic --program-headers --dyn-syms "$(command -v portalstorm)" >elf
    expect_text elf 'Flags: NOW PIE'
    expect_text elf GNU_RELRO
    expect_text elf __stack_chk_fail
    grep -q 'GNU_STACK.* RW ' elf || fail "the stack is executable"
}

the_debian_package_has_the_programs_version() {
    expect_equal "$(sed -n '1s/ (\(.*\)).*/ \1/p' "$SOURCE_DIR/debian/changelog")" \
        "$(portalstorm --version)"
}

configure_names_every_missing_library_and_its_package() {
    [ ! -f "$SOURCE_DIR/config.status" ] || skip "the source is configured in place"
    PKG_CONFIG_LIBDIR=/nowhere PKG_CONFIG_PATH='' expect_exit 1 "$SOURCE_DIR/configure"
    expect_text stderr "jansson (Debian package libjansson-dev)"
    expect_text stderr "egl (Debian package libegl-dev)"
    sed -n 's/.*package \(.*\))$/\1/p' stderr | while read -r package; do
        expect_text "$SOURCE_DIR/debian/control" " $package,"
        expect_text "$SOURCE_DIR/scripts/common.sh" "$package"
    done
}

run_tests an_installation_that_was_moved_finds_its_own_scenarios the_program_is_hardened \
    the_debian_package_has_the_programs_version configure_names_every_missing_library_and_its_package
