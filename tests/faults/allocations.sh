# shellcheck shell=bash
# Fails a command's allocations one at a time. Each time it must say that memory ran out, or else
# give exactly what it gives undisturbed.
# shellcheck source=tests/faults/faults.sh
. "$SOURCE_DIR/tests/faults/faults.sh"

# shellcheck disable=SC2034 # the caller's
readonly SMALL_RUN=(run demo --virtual-time --clients 1 --duration 10s --seed 1
    --set render.enabled=false)

# What the last command gave. Of a figure that measures the machine, only that it is there.
results() {
    grep -v '^memory, each' stdout || true
    [ -f portalstorm.db ] || return 0
    sql "PRAGMA integrity_check;
        SELECT status, duration_seconds, host, scenario_fingerprint, world_fingerprint,
            binary_fingerprint FROM runs;
        SELECT elapsed_seconds, name, CASE WHEN name = 'process.rss_bytes' THEN value > 1e7
            WHEN name LIKE 'process.%' OR name = 'server.heap_bytes' THEN 1 ELSE value END
            FROM counters;
        SELECT * FROM scenarios; SELECT * FROM latencies; SELECT * FROM events;
        SELECT * FROM verdicts"
}

# attempt ARGUMENT...: sets $status.
attempt() {
    rm -f portalstorm.db* struck
    status=0
    LD_PRELOAD=$FAULTS/allocation.so env "${fault[@]}" portalstorm "$@" >stdout 2>stderr || status=$?
}

expect_clean_error() {
    if [[ $status != [23] ]] || ! grep -qi '^portalstorm: .*memory' stderr ||
        grep -q 'ended by a signal' stderr; then
        fail "${fault[*]}: exit $status"$'\n'"$(head -n 20 stderr; results | diff expected - | head)"
    fi
    [ -f portalstorm.db ] || return 0
    expect_sound_database

    # It may have run out only as it printed the summary of a run that was stored whole.
    if [ "$(sql 'SELECT status FROM runs' 2>/dev/null)" = finished ]; then
        cp expected.out stdout
        results | diff expected - || fail "${fault[*]}: a finished run has other figures"
    fi
}

# sweep OWN|LIBRARY PROCESS STRIDE ARGUMENT...: every STRIDEth of that process's allocations.
sweep() {
    local kind=$1 process=$2 stride=$3 number fault=() status expected_status errors=0 harmless=0
    shift 3
    attempt "$@"
    expected_status=$status
    cp stdout expected.out
    results >expected
    for ((number = 1; ; number += stride)); do
        fault=("FAULT_PROCESS=$process" "FAULT_$kind=$number")
        attempt "$@"
        [ -e struck ] || break
        if [ "$status" = "$expected_status" ] && results | cmp -s expected; then
            harmless=$((harmless + 1))
        else
            expect_clean_error
            errors=$((errors + 1))
        fi
    done
    [ $number -gt 1 ] || fail "no allocation was failed"
    echo "$1, process $process, ${kind,,} allocations: $errors clean errors, $harmless harmless"
}

# sweep_every_own ARGUMENT...: each allocation of the program's own, in each process.
sweep_every_own() {
    local fault=() status expected_status
    attempt "$@"
    expected_status=$status
    fault=(FAULT_EVERY_OWN=1)
    attempt "$@"
    [ "$status" = "$expected_status" ] || fail "exit $status: $(grep -v 'out of memory' stderr)"
    echo "$1, own allocations: $(grep -c '^portalstorm: out of memory' stderr) clean errors"
}
