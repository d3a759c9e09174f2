# shellcheck shell=bash
# For test scripts: define functions named after behaviours, then call "run_tests NAME...".
# Each runs under "set -e" in an empty folder of its own, with portalstorm on the PATH.

readonly SKIPPED=77

skip() {
    echo "$*"
    exit "$SKIPPED"
}

fail() {
    echo "$*"
    exit 1
}

need_ace() {
    [ -n "${ACE_DIR:-}" ] || skip "ACE_DIR does not name a built ACE"
}

# expect_exit CODE COMMAND...: leaves the command's output in ./stdout and ./stderr.
expect_exit() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" = "$wanted" ] || fail "exit $status, not $wanted: $*"$'\n'"$(cat stdout stderr)"
}

expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks \"$2\":"$'\n'"$(cat "$1")"
}

expect_equal() {
    [ "$1" = "$2" ] || fail "got \"$1\", not \"$2\""
}

# await COMMAND...: for up to a minute.
await() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        if "$@" >/dev/null 2>&1; then
            return
        fi
        sleep 0.1
    done
    fail "never came true: $*"
}

run_tests() {
    local number=0 name folder output
    echo "1..$#"
    for name in "$@"; do
        number=$((number + 1))
        folder=$(mktemp -d)
        output=$(
            exec 2>&1
            set -eu
            cd "$folder"
            unset "${!PORTALSTORM_@}"
            export XDG_STATE_HOME=$folder/state XDG_CACHE_HOME=$folder/cache
            "$name"
        )
        case $? in
        0) echo "ok $number - $name" ;;
        "$SKIPPED") echo "ok $number - $name # SKIP ${output##*$'\n'}" ;;
        *) printf 'not ok %s - %s\n# %s\n' "$number" "$name" "${output//$'\n'/$'\n'# }" ;;
        esac
        rm -rf "$folder"
    done
}
