# shellcheck shell=bash
# For tests of portalstorm-lab.

# Installed as users have it, beside the program under test, and with a TMPDIR of its own.
install_lab() {
    mkdir bin "temporary files"
    cp "$(command -v portalstorm-lab)" bin/
    ln -s "$(command -v portalstorm)" bin/
    export PATH=$PWD/bin:$PATH TMPDIR="$PWD/temporary files"
}

nothing_is_left() {
    [ -z "$(ls -A "$TMPDIR")" ]
}
