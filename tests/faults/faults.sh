# shellcheck shell=bash
# For scripts that put one of this folder's libraries under portalstorm.
# shellcheck source=tests/support/runs.sh
. "$SOURCE_DIR/tests/support/runs.sh"

# shellcheck disable=SC2034 # the caller's
FAULTS=$(dirname "$(command -v portalstorm)")/tests/faults
export ASAN_OPTIONS=verify_asan_link_order=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}

readonly IDLERS=(run town-crowd --clients 2 --set stages=null --set ramp=0 --duration 2m
    --set bots=idler --set render.enabled=false --set thresholds=null)

# start_run ARGUMENT...: in a session of its own, so that all its processes can be found. Sets $run.
# $preload can name a library to put under it.
start_run() {
    LD_PRELOAD=${preload:+$FAULTS/$preload.so} setsid portalstorm "$@" >run.out 2>run.err &
    run=$!
    trap 'jobs -pr | xargs -r kill 2>/dev/null || true' EXIT
}

start_idlers() {
    start_run "${IDLERS[@]}" "$@"
    await in_world 2
}

nothing_runs() {
    ! pgrep --session "$run" --runstates D,R,S,T
}

# Sets $status, once the run's processes have all gone.
await_run() {
    status=0
    wait "$run" 2>/dev/null || status=$?
    await nothing_runs
}

# The status of the latest run, as portalstorm shows it.
shown_status() {
    portalstorm runs --format json | jq -r '.runs[-1].status'
}

expect_sound_database() {
    expect_equal "$(sql 'PRAGMA integrity_check')" ok
}

# campaign FUNCTION: like a test, but with its output shown as it comes.
campaign() {
    local folder
    folder=$(mktemp -d)
    (
        set -eu
        cd "$folder"
        unset "${!PORTALSTORM_@}"
        "$1"
    )
    local code=$?
    rm -rf "$folder"
    return $code
}
