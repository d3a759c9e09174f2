#!/usr/bin/env bash
# A database that is full, locked, shared or read-only, and a wall clock that jumps.
# shellcheck source=tests/faults/faults.sh
. "$SOURCE_DIR/tests/faults/faults.sh"

# Until unlock_database.
lock_database() {
    coproc LOCKER { sqlite3 -cmd '.timeout 5000' portalstorm.db; }
    echo "BEGIN IMMEDIATE; SELECT 'locked';" >&"${LOCKER[1]}"
    read -r _ <&"${LOCKER[0]}"
}

unlock_database() {
    echo .quit >&"${LOCKER[1]}"
}

a_full_disk_ends_the_run_and_keeps_what_was_stored() {
    start_server --sessions 10
    preload=full_disk start_idlers --server "$server"
    touch full
    await_run
    expect_equal "$status" 3
    expect_text run.err 'portalstorm.db: the disk is full'

    # The database cannot say that everybody logged off, but the server can.
    expect_exit 0 portalstorm check town-crowd --clients 2 --server "$server" \
        --set accounts.prefix=visitor
    expect_text stdout 'other players online: 0'
    rm full
    expect_sound_database
    expect_equal "$(shown_status) $(outcomes login)" 'interrupted 2|0'
}

a_file_size_limit_is_an_error_and_no_signal() {
    (ulimit -f 300 && expect_exit 3 portalstorm "${IDLERS[@]}" --virtual-time --duration 1h)
    expect_text stderr "it has reached the limit on a file's size"
    expect_sound_database
}

a_lock_ends_the_run_and_what_waited_is_stored_once_it_goes() {
    start_idlers
    lock_database
    await grep -q 'logging everybody off' run.err
    unlock_database
    await_run
    expect_equal "$status" 3
    expect_text run.err 'portalstorm.db: another program kept it locked'
    expect_equal "$(shown_status) $(outcomes logoff)" 'failed 2|0'
    expect_sql "SELECT count(*) > 10 AND count(*) >= max(elapsed_seconds) - 1 FROM counters
        WHERE name = 'clients.in_world'"
}

a_killed_run_shows_as_interrupted_though_the_file_is_locked() {
    start_idlers
    lock_database
    kill -KILL "$run"
    await_run
    expect_equal "$(shown_status) $(sql 'SELECT status FROM run')" 'interrupted running'
    unlock_database
}

two_runs_and_a_report_share_a_database() {
    local busy=("${IDLERS[@]}" --virtual-time --seed 1 --set 'abort_when=["bot.deaths > 1"]')
    start_idlers --label slow
    portalstorm "${busy[@]}" >/dev/null 2>&1 &
    local other=$!
    expect_exit 0 portalstorm "${busy[@]}"
    expect_exit 3 portalstorm report slow
    expect_text stdout RUNNING
    wait "$other"
    expect_equal "$(sql 'SELECT status FROM runs' | xargs)" 'running finished finished'
    expect_equal "$(sql 'SELECT operation, succeeded, p50_ms FROM latencies WHERE run_id = 2')" \
        "$(sql 'SELECT operation, succeeded, p50_ms FROM latencies WHERE run_id = 3')"
    kill -KILL "$run"
    await_run
    expect_sound_database
}

a_jumping_wall_clock_changes_no_measurement() {
    preload=wall_clock start_run "${IDLERS[@]}" --duration 5s --set bots=wanderer
    await_run
    expect_equal "$(shown_status) $(outcomes login) $(outcomes logoff)" 'finished 2|0 2|0'
    expect_sql 'SELECT duration_seconds BETWEEN 11 AND 120 FROM runs'
    expect_sql 'SELECT sum(failed) = 0 AND min(p50_ms) > 0 AND max(max_ms) < 60000 FROM latencies'
    expect_sql "SELECT p50_ms > 5900 FROM latencies WHERE operation = 'logoff'"
}

run_tests a_full_disk_ends_the_run_and_keeps_what_was_stored \
    a_file_size_limit_is_an_error_and_no_signal \
    a_lock_ends_the_run_and_what_waited_is_stored_once_it_goes \
    a_killed_run_shows_as_interrupted_though_the_file_is_locked \
    two_runs_and_a_report_share_a_database a_jumping_wall_clock_changes_no_measurement
