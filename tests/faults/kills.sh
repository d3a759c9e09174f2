# shellcheck shell=bash
# Ends a run violently, and looks at what is left. Seed RANDOM first.
# shellcheck source=tests/faults/faults.sh
. "$SOURCE_DIR/tests/faults/faults.sh"

readonly STORED=$SOURCE_DIR/tests/stored/0.1.0/portalstorm.db.gz STORED_RUNS=15

# abort_when commits at every check, so in virtual time this run does little else.
# It must outlast the latest kill.
readonly BUSY_WRITER=(run portal-churn --virtual-time --clients 1 --duration 100h
    --set render.enabled=false --set 'abort_when=["bot.deaths > 1000"]')

# The oldest stored format, so that a kill can also land in its migration.
begin_with_stored_runs() {
    rm -rf portalstorm.db* synced
    mkdir synced
    gzip -dc "$STORED" | tee synced/portalstorm.db >portalstorm.db
}

# What a disk holds after a power cut: all that was synced, and any part of the rest.
lose_unsynced_writes() {
    local file
    for file in portalstorm.db portalstorm.db-wal portalstorm.db-journal; do
        [ -s "$file" ] || continue
        local sectors=$(($(stat -c %s "$file") / 512 + 1))
        for _ in 1 2 3; do
            local first=$(((RANDOM << 15 | RANDOM) % sectors)) count=$((RANDOM % (sectors / 4 + 1)))
            dd if="$file" of="synced/$file" skip=$first seek=$first count=$count conv=notrunc status=none
        done
    done
    rm -f portalstorm.db*
    find synced -type f -exec cp -t . {} +
}

# expect_survival STATUS SECONDS: the stored runs report, and so does the new one, if it had begun,
# with that status and at least so long.
expect_survival() {
    expect_exit 0 portalstorm report sample
    expect_sound_database
    expect_equal "$(sql "SELECT count(*) FROM runs WHERE id <= $STORED_RUNS")" $STORED_RUNS
    local runs
    runs=$(sql 'SELECT count(*) FROM runs')
    [ "$runs" != $STORED_RUNS ] || [ -n "$2" ] || return 0
    expect_sql "SELECT status = '$1' AND duration_seconds >= ${2:-0} AND duration_seconds =
        (SELECT coalesce(max(elapsed), 0) FROM sample WHERE run_id = id) FROM runs
        WHERE id = $STORED_RUNS + 1"
    portalstorm report --format json >report.json || true # as its verdicts say
    expect_equal "$(jq -r .run.status report.json)" "$1"
}

# Of the new run. It reads nothing before there is a log, since closing one would sync it.
committed_seconds() {
    [ ! -e portalstorm.db-shm ] ||
        sqlite3 -readonly portalstorm.db "SELECT duration_seconds FROM runs WHERE id > $STORED_RUNS" \
            2>/dev/null || true
}

has_children() {
    [ "$(pgrep --count --parent "$run")" -ge "$1" ]
}

# kill_at_random supervisor|worker|stand-in|power LONGEST_MS
kill_at_random() {
    local victim=$1 delay=$((RANDOM % $2)) preload='' seen target
    begin_with_stored_runs
    [ "$victim" != power ] || preload=power_cut
    if [ "$victim" != stand-in ] && ((RANDOM % 3)); then
        start_run "${BUSY_WRITER[@]}"
        [ "$victim" != worker ] || await has_children 1
    else
        start_run "${IDLERS[@]}" --workers 2
        [[ $victim == @(supervisor|power) ]] || await has_children 3
    fi
    sleep "${delay}e-3"
    case $victim in
    worker) target=$(pgrep --newest --parent "$run") ;;
    stand-in) target=$(pgrep --oldest --parent "$run") ;;
    *) target=$run ;;
    esac
    seen=$(committed_seconds)
    kill -KILL "$target"
    await_run
    [ "$victim" != power ] || lose_unsynced_writes
    if [ "$target" = "$run" ]; then
        expect_survival interrupted "$seen"
    else
        expect_equal "$status" 3
        grep -qE "^portalstorm: (the $victim|$victim .) was ended by a signal" run.err ||
            fail "$(cat run.err)"
        expect_survival failed "$seen"
    fi
}

# cut_power_at_writes STRIDE: at every STRIDEth write of a short run, from its migration to its end.
cut_power_at_writes() {
    local write cuts=0
    for ((write = 1; ; write += $1, cuts++)); do
        begin_with_stored_runs
        FAULT_WRITE=$write preload=power_cut start_run "${IDLERS[@]}" --virtual-time --duration 3s
        await_run
        [ "$status" != 0 ] || break
        lose_unsynced_writes
        if [ "$(shown_status)" = finished ]; then
            expect_survival finished ''
            expect_sql 'SELECT count(*) > 0 FROM verdicts WHERE run_id = (SELECT max(id) FROM runs)'
        else
            expect_survival interrupted ''
        fi
    done
    [ "$cuts" -gt 0 ] || fail "the power was never cut"
    echo "$cuts power cuts in place of a write"
}
